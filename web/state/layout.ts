import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { isEmbedded, isPresenting } from "./mode";
import { preference } from "./preferences";

function isAtMost(width: number, condition = "all"): ReadonlySignal<boolean> {
  const query = matchMedia(`${condition} and (max-width: ${width}px)`);
  const matches = signal(query.matches);
  query.addEventListener("change", () => {
    matches.value = query.matches;
  });
  return matches;
}

/** On a phone there is room for the text or for a view, not for both. An embed has smaller type. */
export const isNarrow = isAtMost(isEmbedded ? 560 : 760);

/** No room for all the header's commands, or for a third pane. */
export const isCompact = isAtMost(880);

/** A tablet held upright has room for two panes side by side, not for three. */
export const isUpright = isAtMost(1100, "(orientation: portrait)");

/** Which of the two a narrow screen shows. */
export const narrowSide = signal<"text" | "view">("view");

export const inspectorOpen = preference<boolean>("inspector", true);
export const wrapLines = preference<boolean>("wrap", isNarrow.peek());

/** Nobody in an audience can scroll sideways. */
export const wrapsLines = computed(() => wrapLines.value || isPresenting.value || isEmbedded);
