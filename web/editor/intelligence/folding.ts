// The engine finds the regions; between its answers their ranges move with the text.
import { foldGutter, foldKeymap, foldService } from "@codemirror/language";
import { type EditorState, RangeSet, RangeValue, StateEffect, StateField } from "@codemirror/state";
import { keymap, ViewPlugin } from "@codemirror/view";
import { effect } from "@preact/signals";
import { isAnalysed } from "../../engine/analysis";
import { type Range, source } from "../../state/store";
import { askQuietly } from "./ask";

const inside = new (class extends RangeValue {})();
const setRegions = StateEffect.define<readonly Range[]>();

const regions = StateField.define<RangeSet<RangeValue>>({
  create: () => RangeSet.empty,
  update(old, { effects, changes }) {
    const found = effects.find((each) => each.is(setRegions))?.value;
    return found ? RangeSet.of(found.map(({ from, to }) => inside.range(from, to))) : old.map(changes);
  },
});

/** The outermost region that opens on the line and runs past it. */
function regionOpeningOn(state: EditorState, lineFrom: number, lineTo: number): Range | null {
  let outermost: Range | null = null;
  state.field(regions).between(lineFrom, lineTo, (from, to) => {
    if (from > lineFrom && to > (outermost?.to ?? lineTo)) outermost = { from, to };
  });
  return outermost;
}

const followAnalysis = ViewPlugin.define((view) => ({
  destroy: effect(() => {
    source.value;
    if (!isAnalysed.value) return;
    const abort = new AbortController();
    askQuietly("foldableRanges", [], abort.signal).then(
      (answer) => answer && view.dispatch({ effects: setRegions.of(answer.value) }),
    );
    return () => abort.abort();
  }),
}));

function marker(isOpen: boolean): HTMLElement {
  const element = document.createElement("span");
  element.className = isOpen ? "fold-marker" : "fold-marker folded";
  element.title = isOpen ? "Fold this region" : "Unfold this region";
  return element;
}

export const folding = [
  regions,
  followAnalysis,
  foldService.of(regionOpeningOn),
  foldGutter({
    markerDOM: marker,
    foldingChanged: ({ startState, state }) => startState.field(regions, false) !== state.field(regions),
  }),
  keymap.of(foldKeymap),
];
