// Which attribute or type the view is about: the one at the cursor, unless the user has pointed elsewhere since.
import { batch, computed, signal } from "@preact/signals";
import { type Selection, selection, source } from "../state/store";

export const scratchText = signal("");

/** The selection at the time when the user last turned to the scratch line. Selecting anything else turns away. */
const scratchSince = signal<{ selection: Selection | undefined } | undefined>(undefined);

/** The scratch text, while it is the subject. */
export const scratch = computed(() =>
  scratchText.value.trim() && scratchSince.value && scratchSince.value.selection === selection.value
    ? scratchText.value
    : undefined,
);

export function turnToScratch(text: string, isSubject = true): void {
  batch(() => {
    scratchText.value = text;
    scratchSince.value = isSubject ? { selection: selection.peek() } : undefined;
  });
}

/** An id means something only in the text that it came from. */
const place = computed(() => ({ scratch: scratch.value, selection: selection.value, source: source.value }));
const pinned = signal<{ id: number; place: unknown } | undefined>(undefined);

export const pinnedId = computed(() => (pinned.value?.place === place.value ? pinned.value.id : undefined));

/** Makes an object the subject, until the cursor or the text changes. */
export function pin(id: number): void {
  pinned.value = { id, place: place.peek() };
}
