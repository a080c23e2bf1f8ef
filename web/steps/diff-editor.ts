// A diff as a read-only editor, which brings colours, search, and the speed to show a million lines.
import { standardKeymap } from "@codemirror/commands";
import { EditorState, type Extension, type Range, StateEffect, StateField, Text } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, GutterMarker, gutter, keymap, WidgetType } from "@codemirror/view";
import { count } from "../design/format";
import { constantFoldsWith } from "../editor/constant-folds";
import { searchExtension } from "../editor/search";
import { syntaxColors } from "../editor/syntax-colors";
import { changedWords, longLineChanges } from "./changed-words";
import { hunksOf, laterLines, quietLines } from "./diff-lines";

export interface Diff {
  readonly text: string;
  /** One for each line: "+", "-" or a space. */
  readonly signs: string;
  /** The number that the later text's first line has. */
  readonly firstLine: number;
}

const lineMarks: Record<string, Decoration> = {
  "+": Decoration.line({ class: "diff-added" }),
  "-": Decoration.line({ class: "diff-removed" }),
};
const wordMark = Decoration.mark({ class: "diff-word" });

/** But for long lines, only what is on screen is worked out. */
function changeMarks(doc: Text, signs: string): Extension {
  const hunks = hunksOf(signs);
  const { words, quiet } = longLineChanges(doc, signs, hunks);
  const visibleMarks = EditorView.decorations.of(({ viewport }) => {
    const [top, bottom] = [doc.lineAt(viewport.from).number - 1, doc.lineAt(viewport.to).number];
    const marks: Range<Decoration>[] = [];
    for (const hunk of hunks.filter(({ first, end }) => end > top && first < bottom)) {
      if (!words.has(hunk)) words.set(hunk, changedWords(doc, signs, hunk));
      for (const { from, to } of words.get(hunk) ?? []) if (from < to) marks.push(wordMark.range(from, to));
      for (let line = Math.max(hunk.first, top); line < Math.min(hunk.end, bottom); line++) {
        const mark = lineMarks[signs.charAt(line)];
        if (mark) marks.push(mark.range(doc.line(line + 1).from));
      }
    }
    return Decoration.set(marks, true);
  });
  return [visibleMarks, constantFoldsWith(quiet)];
}

const unfold = StateEffect.define<number>();

class QuietLines extends WidgetType {
  constructor(
    readonly from: number,
    readonly lines: number,
  ) {
    super();
  }

  override get estimatedHeight(): number {
    return 30;
  }

  override toDOM(view: EditorView): HTMLElement {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "diff-quiet" });
    button.textContent = `Show ${count(this.lines, "unchanged line")}`;
    button.addEventListener("click", () => {
      view.dispatch({ effects: unfold.of(this.from), selection: { anchor: this.from } });
      view.focus();
    });
    return button;
  }
}

/** Marks some lines of the later text, in place of those that were marked. It gives where each starts. */
export const followLines = StateEffect.define<readonly number[]>();
const followedMark = Decoration.line({ class: "diff-followed" });
const followedLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects }) {
    const starts = effects.find((effect) => effect.is(followLines))?.value;
    return starts ? Decoration.set(starts.map((start) => followedMark.range(start))) : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A fold opens when it is clicked, when a search or the cursor gets inside, or when a line of it is followed. */
const quietFolds = (signs: string) =>
  StateField.define({
    create: ({ doc }) =>
      Decoration.set(
        quietLines(signs).map(({ first, end }) => {
          const { from } = doc.line(first + 1);
          return Decoration.replace({ widget: new QuietLines(from, end - first), block: true }).range(
            from,
            doc.line(end).to,
          );
        }),
      ),
    update(folds, { effects, selection }) {
      const clicked = effects.find((effect) => effect.is(unfold))?.value;
      const head = selection?.main.head ?? -1;
      const followed = effects.find((effect) => effect.is(followLines))?.value;
      if (followed)
        return folds.update({ filter: (from, to) => !followed.some((start) => from <= start && start <= to) });
      return selection
        ? folds.update({ filter: (from, to) => from !== clicked && (head <= from || head >= to) })
        : folds;
    },
    provide: (field) => EditorView.decorations.from(field),
  });

class Margin extends GutterMarker {
  constructor(readonly text: string) {
    super();
    this.elementClass = text.endsWith("+") ? "diff-added" : text.endsWith("−") ? "diff-removed" : "";
  }

  override eq({ text }: Margin): boolean {
    return text === this.text;
  }

  override toDOM(): Node {
    return document.createTextNode(this.text);
  }
}

/** Hears of the place in the later text that the user has put the cursor on. `text` is that of the line. */
export type OnPick = (line: number, column: number, text: string) => void;

export function diffState({ text, signs, firstLine }: Diff, onPick?: OnPick) {
  const above = laterLines(signs);
  const numberOf = (line: number) => firstLine + (above[line] ?? 0);
  const marginOf = (line: number) => new Margin(signs[line] === "-" ? "−" : `${numberOf(line)} ${signs[line] ?? " "}`);
  const doc = Text.of(text.split("\n"));
  return EditorState.create({
    doc,
    extensions: [
      EditorState.lineSeparator.of("\n"),
      EditorState.readOnly.of(true),
      gutter({
        class: "diff-margin",
        lineMarker: (view, line) => marginOf(view.state.doc.lineAt(line.from).number - 1),
        initialSpacer: () => new Margin(`${numberOf(signs.length - 1)}  `),
      }),
      EditorView.lineWrapping,
      drawSelection(),
      syntaxColors,
      changeMarks(doc, signs),
      quietFolds(signs),
      followedLines,
      searchExtension,
      keymap.of(standardKeymap),
      EditorView.contentAttributes.of({ "aria-label": "Diff", tabindex: "0", inputmode: "none" }),
      EditorView.updateListener.of(({ state, transactions }) => {
        if (!transactions.some((transaction) => transaction.isUserEvent("select"))) return;
        const { head } = state.selection.main;
        const { number, from, text: line } = state.doc.lineAt(head);
        if (signs[number - 1] !== "-") onPick?.(numberOf(number - 1), head - from, line);
      }),
    ],
  });
}
