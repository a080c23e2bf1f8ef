import { signal } from "@preact/signals";

/** The step that the user is at, counted from 0, or nothing for the end. Links carry it, so there may be no such step. */
export const chosenPosition = signal<number | undefined>(undefined);

export function restorePosition(stored: unknown): void {
  chosenPosition.value = typeof stored === "number" && stored === stored >>> 0 ? stored : undefined;
}
