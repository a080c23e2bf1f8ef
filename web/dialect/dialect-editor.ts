// The second editor. The settings own its text: it reports each keystroke to them, and follows any other change.
import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { changeSettings, editingBasics } from "../editor/editor";
import { askQuietly } from "../editor/intelligence/ask";
import { completionFrom } from "../editor/intelligence/completion";
import { hoverFrom } from "../editor/intelligence/hover";
import { searchExtension } from "../editor/search";
import { noteEdit } from "../editor/undo";
import { type Analysis, analysis, isAnalysed } from "../engine/analysis";
import { goTo } from "../problems/navigation";
import { toUnderline } from "../problems/underlines";
import { type Range, source } from "../state/store";
import { dialectText } from "./actions";

/** One constraint may be broken by thousands of ops. */
const mostBreaches = 200;

function goToDefinition(view: EditorView): boolean {
  askQuietly("dialectReferences", [view.state.selection.main.head]).then((answer) => {
    const target = answer?.value?.definition;
    if (target) select({ from: target.from, to: target.from });
  });
  return true;
}

const createState = (doc: string) =>
  EditorState.create({
    doc,
    extensions: [
      lineNumbers(),
      completionFrom("dialectCompletions"),
      hoverFrom("dialectHover"),
      searchExtension,
      editingBasics,
      EditorView.lineWrapping,
      keymap.of([{ key: "F12", run: goToDefinition }]),
      placeholder("irdl.dialect @mine { … }"),
      EditorView.contentAttributes.of({ "aria-label": "Dialect text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        const irdl = docChanged ? state.doc.toString() : undefined;
        if (irdl === undefined || irdl === dialectText()) return;
        noteEdit(dialectEditor);
        changeSettings({ irdl });
      }),
    ],
  });

export const dialectEditor: EditorView = new EditorView({ state: createState("") });

export function select({ from, to }: Range): void {
  const { length } = dialectEditor.state.doc;
  const head = Math.min(from, length);
  dialectEditor.dispatch({
    selection: { anchor: Math.min(to, length), head },
    effects: EditorView.scrollIntoView(head, { y: "center" }),
  });
  dialectEditor.focus();
}

/** The least change that gives `text`, so that a fix or the starter can be undone and moves the cursor little. */
function changeTo(text: string): void {
  const old = dialectEditor.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  dialectEditor.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    annotations: isolateHistory.of("full"),
  });
}

/** The dialect's own faults, and a mark on each constraint that the IR breaks. */
function underlines({ problems, dialectProblems }: Analysis, revision: number): Diagnostic[] {
  const { length } = dialectEditor.state.doc;
  const breaches = problems.flatMap((problem) =>
    problem.notes
      .filter(({ source }) => source === "irdl")
      .map(
        ({ from, to }): Diagnostic => ({
          from: Math.min(from, length),
          to: Math.min(to, length),
          severity: "info",
          markClass: "cm-broken-constraint",
          message: `Line ${problem.line} of the IR: ${problem.message}`,
          actions: [{ name: "Show it", apply: () => goTo(problem) }],
        }),
      ),
  );
  return [
    ...dialectProblems.map((problem) => toUnderline(problem, revision, length)),
    ...breaches.slice(0, mostBreaches),
  ];
}

let shownGeneration: number | undefined;
effect(() => {
  const { generation } = source.value;
  untracked(() => {
    if (generation === shownGeneration) changeTo(dialectText());
    else dialectEditor.setState(createState(dialectText()));
  });
  shownGeneration = generation;
});

effect(() => {
  const answer = analysis.value;
  if (!answer || !isAnalysed.value) return;
  dialectEditor.dispatch(setDiagnostics(dialectEditor.state, underlines(answer.value, answer.revision)));
});
