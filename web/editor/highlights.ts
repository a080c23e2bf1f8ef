import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Range } from "../state/store";

export const setHighlights = StateEffect.define<readonly Range[]>();

const mark = Decoration.mark({ class: "cm-highlighted" });

/** Ranges that a view points at, such as the uses of one attribute. */
export const highlights = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const ranges = transaction.effects.findLast((effect) => effect.is(setHighlights))?.value as
      | readonly Range[]
      | undefined;
    if (!ranges) return transaction.docChanged ? Decoration.none : marks;
    return Decoration.set(
      ranges.filter(({ from, to }) => from < to).map(({ from, to }) => mark.range(from, to)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
