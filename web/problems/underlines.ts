import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { editor } from "../editor/editor";
import { analysis, engineFailure, type Problem } from "../engine/analysis";
import { showExplanation } from "../shell/dialogs";
import { applyEdits } from "../state/actions";

/** More would make every keystroke slow. The list has them all. */
const mostUnderlines = 5000;

function toDiagnostic({ from, to, severity, code, message, fixes }: Problem, revision: number): Diagnostic {
  const { length } = editor.state.doc;
  return {
    from: Math.min(from, length),
    to: Math.min(to, length),
    severity: severity === "note" ? "info" : severity,
    message,
    actions: [
      ...fixes.map(({ title, edits }) => ({ name: title, apply: () => applyEdits(edits, revision) })),
      { name: "Why?", apply: () => showExplanation(code) },
    ],
  };
}

/** Between analyses the editor moves the old underlines along with the text. */
export function underlineProblems(): void {
  const show = (diagnostics: Diagnostic[]) => editor.dispatch(setDiagnostics(editor.state, diagnostics));
  analysis.subscribe((answer) => {
    if (answer)
      show(answer.value.problems.slice(0, mostUnderlines).map((problem) => toDiagnostic(problem, answer.revision)));
  });
  engineFailure.subscribe((failure) => failure && show([]));
}
