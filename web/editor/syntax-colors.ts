import { type EditorState, Facet, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { type TokenKind, tokenize } from "../../wasm/editing/tokens";
import { syntaxName } from "../syntax/syntax";
import { unfoldedText } from "./constant-folds";

/** A line is read from its start on every change, so it is coloured only this far, not counting what is folded. */
const coloredColumns = 200_000;

const marks: Partial<Record<TokenKind, Decoration>> = {};

function markOf(kind: TokenKind): Decoration {
  marks[kind] ??= Decoration.mark({ class: `syntax-${kind}` });
  return marks[kind];
}

/** The parts of the text that are not IR. */
export const skippedParts = Facet.define<DecorationSet, DecorationSet>({
  combine: ([parts]) => parts ?? Decoration.none,
});

/** With spaces for a log's prefix, so that what follows is coloured as the start of a line. */
function blankPrefix(state: EditorState, lineStart: number, text: string): string {
  let end = lineStart;
  for (const part = state.facet(skippedParts).iter(lineStart); part.value && part.from <= end; part.next()) {
    end = Math.max(end, part.to);
    if (end >= lineStart + text.length) break;
  }
  return text.slice(end - lineStart).padStart(text.length);
}

function colorVisibleLines({ state, visibleRanges }: EditorView): DecorationSet {
  const { doc } = state;
  const builder = new RangeSetBuilder<Decoration>();
  // Of a long line only some stretches are visible.
  for (const range of visibleRanges) {
    const last = doc.lineAt(range.to).number;
    for (let number = doc.lineAt(range.from).number; number <= last; number++) {
      const line = doc.line(number);
      const [start, end] = [Math.max(range.from, line.from), Math.min(range.to, line.to)];
      const text = start < end && unfoldedText(state, line.from, end, coloredColumns);
      if (!text) continue;
      // What is visible comes after every fold that was left out.
      const shift = end - text.length;
      for (const { from, to, kind } of tokenize(blankPrefix(state, line.from, text), syntaxName.peek())) {
        if (shift + to > start) builder.add(Math.max(shift + from, start), shift + to, markOf(kind));
      }
    }
  }
  return builder.finish();
}

export const syntaxColors = ViewPlugin.define(
  (view) => ({
    decorations: colorVisibleLines(view),
    syntax: syntaxName.peek(),
    update(update: ViewUpdate) {
      const skipsTheSame = update.state.facet(skippedParts) === update.startState.facet(skippedParts);
      if (!update.docChanged && !update.viewportChanged && skipsTheSame && this.syntax === syntaxName.peek()) return;
      this.syntax = syntaxName.peek();
      this.decorations = colorVisibleLines(update.view);
    },
    // The syntax is known only once the engine has read the text, and a view cannot be updated during an update.
    destroy: syntaxName.subscribe(() => queueMicrotask(() => view.dispatch())),
  }),
  { decorations: (plugin) => plugin.decorations },
);
