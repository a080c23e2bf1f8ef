import type { Diagnostic } from "@codemirror/lint";
import { brokenConstraint } from "../../wasm/src/records";
import { editor } from "../editor/editor";
import { analysis, engineFailure, type Problem } from "../engine/analysis";
import { showExplanation } from "../state/dialogs";
import { hasHadFirstLook } from "../state/first-look";
import { applyFix, goTo } from "./navigation";

/** More would make every keystroke slow. The list has them all. */
const mostUnderlines = 5000;

/** `length` is that of the text that it is in. */
export function toUnderline(problem: Problem, revision: number, length: number): Diagnostic {
  const { from, to, severity, code, message, fixes } = problem;
  const broken = brokenConstraint(problem);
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

/** Of two sizes that clash, neither is more to blame, so both are underlined. */
function withOtherSide(problem: Problem): Problem[] {
  const others = problem.code === "shape-clash" ? problem.notes : [];
  return [problem, ...others.map(({ from, to }) => ({ ...problem, from, to }))];
}

/** A first look at a text with no problems does without this code. */
let lint: typeof import("@codemirror/lint") | undefined;

async function load(): Promise<void> {
  // If it does not come, the list of problems still has them all.
  lint = await import("@codemirror/lint").catch(() => undefined);
  if (lint) underline();
}

function underline(): void {
  const { value, revision = 0 } = analysis.peek() ?? {};
  const problems = value?.problems.slice(0, mostUnderlines) ?? [];
  if (lint) {
    const underlines = problems
      .flatMap(withOtherSide)
      .map((problem) => toUnderline(problem, revision, editor.state.doc.length));
    editor.dispatch(lint.setDiagnostics(editor.state, underlines));
  } else if (problems.length > 0) load();
}

/** Between analyses the editor moves the old underlines along with the text. */
export function underlineProblems(): void {
  analysis.subscribe((answer) => answer && underline());
  engineFailure.subscribe((failure) => failure && underline());
  hasHadFirstLook.subscribe((hasHad) => hasHad && !lint && load());
}
