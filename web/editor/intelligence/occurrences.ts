// Marks every place where the name under the cursor is written.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { References } from "../../../wasm/src/module";
import { isAnalysed } from "../../engine/analysis";
import { selection } from "../../state/store";
import { askQuietly } from "./ask";

const restMs = 80;
const useMark = Decoration.mark({ class: "cm-use" });
const definitionMark = Decoration.mark({ class: "cm-use cm-definition" });
const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((each) => each.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

function marksOf(references: References | undefined): DecorationSet {
  if (!references) return Decoration.none;
  const { definition, uses } = references;
  const ranges = uses.map(({ from, to }) => useMark.range(from, to));
  if (definition) ranges.push(definitionMark.range(definition.from, definition.to));
  return Decoration.set(ranges, true);
}

const followCursor = ViewPlugin.define((view) => ({
  destroy: effect(() => {
    const offset = selection.value?.offset;
    if (!isAnalysed.value) return;
    const abort = new AbortController();
    const timer = setTimeout(async () => {
      const answer = offset === undefined ? undefined : await askQuietly("references", [offset], abort.signal);
      if (abort.signal.aborted || (!answer?.value && view.state.field(marks).size === 0)) return;
      view.dispatch({ effects: setMarks.of(marksOf(answer?.value)) });
    }, restMs);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }),
}));

export const occurrences = [marks, followCursor];
