// Added and changed ops, as one more way to shade the graph.
import { computed, signal } from "@preact/signals";
import type { GraphMark, GraphShade } from "../../wasm/src/module";
import { formatNumber } from "../design/format";
import { analysis } from "../engine/analysis";
import { source } from "../state/store";

export { byChange } from "./by-change";

/** Whether what the graph shows has been compared with something. */
export const hasChangeMarks = computed(() => {
  const { passStep } = source.value.scope;
  return passStep === undefined ? analysis.value?.value.hasBaseline === true : passStep > 0;
});

/** What the user has chosen, and in which text. */
const choice = signal<{ isWanted: boolean; generation: number } | undefined>(undefined);

export function wantChangeMarks(isWanted: boolean): void {
  choice.value = { isWanted, generation: source.peek().generation };
}

/** Unasked, the cases of a test file are not marked: they have little to do with each other. */
export const showsChanges = computed(() => {
  const { scope, generation } = source.value;
  if (!hasChangeMarks.value) return false;
  if (choice.value?.generation === generation) return choice.value.isWanted;
  return scope.passStep !== undefined || scope.other !== undefined || analysis.value?.value.steps[0]?.kind !== "case";
});

export const isShadedByChange = (shades: readonly GraphShade[]): boolean => shades[0]?.label === "+ added";

/** "+3 ~1": how many ops in a group or a chip are added and changed. */
export const changeTally = ({ shares }: GraphMark, shades: readonly GraphShade[]): string =>
  shares
    .toSorted((a, b) => a.shade - b.shade)
    .flatMap(({ shade, ops }) => (shades[shade] ? shades[shade].label.charAt(0) + formatNumber(ops) : []))
    .join(" ");
