import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { editor } from "../editor/editor";
import { analysis, engineFailure, type Problem } from "../engine/analysis";
import { showExplanation } from "../state/dialogs";
import { applyFix, goTo } from "./navigation";

/** More would make every keystroke slow. The list has them all. */
const mostUnderlines = 5000;

/** `length` is that of the text that it is in. */
export function toUnderline(problem: Problem, revision: number, length: number): Diagnostic {
  const { from, to, severity, code, message, fixes, notes } = problem;
  const broken = problem.inIrdl ? undefined : notes.find(({ inIrdl }) => inIrdl);
  return {
    from: Math.min(from, length),
    to: Math.min(to, length),
    severity: severity === "note" ? "info" : severity,
    message,
    actions: [
      ...fixes.map(({ title, edits }) => ({ name: title, apply: () => applyFix(problem, edits, revision) })),
      ...(broken ? [{ name: "Show the constraint", apply: () => goTo(broken) }] : []),
      { name: "Why?", apply: () => showExplanation(code) },
    ],
  };
}

/** Between analyses the editor moves the old underlines along with the text. */
export function underlineProblems(): void {
  const show = (diagnostics: Diagnostic[]) => editor.dispatch(setDiagnostics(editor.state, diagnostics));
  analysis.subscribe((answer) => {
    if (answer)
      show(
        answer.value.problems
          .slice(0, mostUnderlines)
          .map((problem) => toUnderline(problem, answer.revision, editor.state.doc.length)),
      );
  });
  engineFailure.subscribe((failure) => failure && show([]));
}
