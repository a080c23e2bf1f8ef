// What a link keeps of the Attributes view: its key `attributes` (docs/links.md).
import { signal } from "@preact/signals";
import { scratch, scratchText, turnToScratch } from "./subject";

export const table = signal<"uniquing" | "ops">("uniquing");
export const filters = { uniquing: signal(""), ops: signal("") };

export function storedAttributesLook(): unknown {
  const look = {
    scratch: scratchText.value || undefined,
    showsScratch: scratch.value !== undefined || undefined,
    table: table.value === "ops" ? "ops" : undefined,
    filter: filters[table.value].value || undefined,
  };
  return Object.values(look).some(Boolean) ? look : undefined;
}

/** After the selection is restored, since selecting anything turns away from the scratch line. */
export function restoreAttributesLook(stored: unknown): void {
  const look: Record<string, unknown> = { ...(stored as object) };
  const textOf = (value: unknown) => (typeof value === "string" ? value : "");
  turnToScratch(textOf(look.scratch), look.showsScratch === true);
  table.value = look.table === "ops" ? "ops" : "uniquing";
  for (const [name, filter] of Object.entries(filters)) filter.value = name === table.peek() ? textOf(look.filter) : "";
}
