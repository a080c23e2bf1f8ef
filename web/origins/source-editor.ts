// A source file as a read-only editor, with the number of ops beside each line that makes some.
import { standardKeymap } from "@codemirror/commands";
import { EditorState, type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, GutterMarker, gutter, keymap, lineNumbers } from "@codemirror/view";
import type { FrameView } from "../../wasm/src/module";
import { count, formatNumber } from "../design/format";

export interface Lighting {
  /** By line number. */
  readonly ops: ReadonlyMap<number, number>;
  readonly chosen: number | undefined;
  /** Those of the selected op that are in this file, the innermost first. */
  readonly frames: readonly FrameView[];
}

export const setLighting = StateEffect.define<Lighting>();

const lighting = StateField.define<Lighting>({
  create: () => ({ ops: new Map(), chosen: undefined, frames: [] }),
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setLighting))?.value ?? old,
});

const marks = {
  chosen: Decoration.line({ class: "source-chosen" }),
  inStack: Decoration.line({ class: "source-in-stack" }),
  expression: Decoration.mark({ class: "cm-highlighted" }),
};

/** The file may have been changed since the IR was made, so no place is taken on trust. */
function marksOf(doc: Text, { chosen, frames }: Lighting): Range<Decoration>[] {
  const has = (line: number) => line >= 1 && line <= doc.lines;
  const offsetOf = (line: number, column: number) => Math.min(doc.line(line).from + column, doc.line(line).to);
  const found = frames.filter(({ line }) => has(line)).map(({ line }) => marks.inStack.range(doc.line(line).from));
  if (chosen !== undefined && has(chosen)) found.push(marks.chosen.range(doc.line(chosen).from));
  const [innermost] = frames;
  if (innermost && has(innermost.line) && has(innermost.endLine)) {
    const [from, to] = [offsetOf(innermost.line, innermost.column), offsetOf(innermost.endLine, innermost.endColumn)];
    if (from < to) found.push(marks.expression.range(from, to));
  }
  return found;
}

class OpCount extends GutterMarker {
  constructor(readonly ops: number) {
    super();
  }

  override eq({ ops }: OpCount): boolean {
    return ops === this.ops;
  }

  override toDOM(): Node {
    const title = `${count(this.ops, "op")} from this line`;
    return Object.assign(document.createElement("span"), { textContent: formatNumber(this.ops), title });
  }
}

export function sourceState(name: string, text: string, onPick: (line: number) => void): EditorState {
  const domEventHandlers = {
    click(view: EditorView, { from }: { from: number }) {
      view.dispatch({ selection: { anchor: from }, userEvent: "select" });
      return true;
    },
  };
  return EditorState.create({
    doc: text,
    extensions: [
      EditorState.readOnly.of(true),
      lighting,
      lineNumbers({ domEventHandlers }),
      gutter({
        class: "source-counts",
        domEventHandlers,
        lineMarker({ state }, { from }) {
          const ops = state.field(lighting).ops.get(state.doc.lineAt(from).number);
          return ops ? new OpCount(ops) : null;
        },
        lineMarkerChange: ({ startState, state }) => startState.field(lighting).ops !== state.field(lighting).ops,
      }),
      EditorView.decorations.compute([lighting], (state) =>
        Decoration.set(marksOf(state.doc, state.field(lighting)), true),
      ),
      drawSelection(),
      keymap.of(standardKeymap),
      EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0", inputmode: "none" }),
      EditorView.updateListener.of(({ state, transactions }) => {
        if (transactions.some((transaction) => transaction.isUserEvent("select")))
          onPick(state.doc.lineAt(state.selection.main.head).number);
      }),
    ],
  });
}
