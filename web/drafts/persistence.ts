// A browser may evict a site's storage, unless it has agreed to keep it. Over plain HTTP it cannot be asked.
import { preference } from "../state/preferences";

const hasAsked = preference<boolean>("persistence.asked", false);

export const canAskToPersist = navigator.storage?.persist !== undefined;

export const isPersistent = async (): Promise<boolean> =>
  canAskToPersist && navigator.storage.persisted().catch(() => false);

export const askToPersist = async (): Promise<boolean> =>
  canAskToPersist && navigator.storage.persist().catch(() => false);

/** Only once unbidden, since Firefox puts the question to the user. */
export function askOnceToPersist(): void {
  if (hasAsked.peek()) return;
  hasAsked.value = true;
  askToPersist();
}
