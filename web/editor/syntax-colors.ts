import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { type TokenKind, tokenize } from "./tokens";

/** A line is coloured this far. Beyond it lies the inside of a constant, which may be megabytes long. */
const coloredColumns = 10_000;

const marks: Partial<Record<TokenKind, Decoration>> = {};

function markOf(kind: TokenKind): Decoration {
  marks[kind] ??= Decoration.mark({ class: `syntax-${kind}` });
  return marks[kind];
}

function colorVisibleLines({ state: { doc }, visibleRanges }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  let done = 0;
  for (const range of visibleRanges) {
    const last = doc.lineAt(range.to).number;
    for (let number = Math.max(done + 1, doc.lineAt(range.from).number); number <= last; number++) {
      const line = doc.line(number);
      for (const { from, to, kind } of tokenize(line.text.slice(0, coloredColumns))) {
        builder.add(line.from + from, line.from + to, markOf(kind));
      }
    }
    done = last;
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
