import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { type TokenKind, tokenize } from "./tokens";

/** A line is read from its start on every change, so one of megabytes is coloured only this far. */
const coloredColumns = 200_000;

const marks: Partial<Record<TokenKind, Decoration>> = {};

function markOf(kind: TokenKind): Decoration {
  marks[kind] ??= Decoration.mark({ class: `syntax-${kind}` });
  return marks[kind];
}

function colorVisibleLines({ state: { doc }, visibleRanges }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  // Of a long line only some stretches are visible.
  for (const range of visibleRanges) {
    const last = doc.lineAt(range.to).number;
    for (let number = doc.lineAt(range.from).number; number <= last; number++) {
      const line = doc.line(number);
      const [start, end] = [range.from - line.from, Math.min(range.to - line.from, coloredColumns)];
      if (start >= end) continue;
      for (const { from, to, kind } of tokenize(line.text.slice(0, end))) {
        if (to > start) builder.add(line.from + Math.max(from, start), line.from + to, markOf(kind));
      }
    }
  }
  return builder.finish();
}

export const syntaxColors = ViewPlugin.define(
  (view) => ({
    decorations: colorVisibleLines(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = colorVisibleLines(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
