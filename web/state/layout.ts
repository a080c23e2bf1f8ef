import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { isEmbedded, isPresenting } from "./mode";
import { preference } from "./preferences";
import { view } from "./store";

function follow(media: string): ReadonlySignal<boolean> {
  const query = matchMedia(media);
  const matches = signal(query.matches);
  query.addEventListener("change", () => {
    matches.value = query.matches;
  });
  return matches;
}

/** A phone on its side. The least width keeps out one that is upright with its keyboard open. */
export const isShort = follow(isEmbedded ? "not all" : "(max-height: 480px) and (min-width: 561px)");

/** An embed has smaller type. */
const isSlim = follow(`(max-width: ${isEmbedded ? 560 : 760}px)`);

/** On a phone, however it is held, there is room for the text or for a view, not for both. */
export const isNarrow = computed(() => isSlim.value || isShort.value);

/** On an upright phone, what would stand beside a pane stands above or below it. */
export const isStacked = computed(() => isSlim.value && !isShort.value);

/** No room for all the header's commands, or for a third pane. */
export const isCompact = follow("(max-width: 880px)");

/** A tablet held upright has room for two panes side by side, not for three. */
export const isUpright = follow("(orientation: portrait) and (max-width: 1100px)");

/** Which of the two a narrow screen shows. */
export const narrowSide = signal<"text" | "view">("view");

/** `id` is that of a view, or "text". */
export function showTab(id: string): void {
  batch(() => {
    narrowSide.value = id === "text" ? "text" : "view";
    if (id !== "text") view.value = id;
  });
}

export const inspectorOpen = preference<boolean>("inspector", true);
export const wrapLines = preference<boolean>("wrap", isNarrow.peek());

export function toggleWrapping(): void {
  wrapLines.value = !wrapLines.value;
}

/** Nobody in an audience can scroll sideways. */
export const wrapsLines = computed(() => wrapLines.value || isPresenting.value || isEmbedded);
