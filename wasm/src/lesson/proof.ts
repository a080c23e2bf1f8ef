import type { Marking } from "./marking.ts";
import type { Attempt, Exercise, Fault, Lesson, Rule } from "./model.ts";

export type Marker = (attempt: Attempt, rules: readonly Rule[]) => Marking | Promise<Marking>;

/** Without the prose, so that they can be sent to a worker. */
export const rulesOf = ({ checks, solution }: Exercise): Rule[] =>
  checks.map(({ rule, probe }) => ({ rule, probe, solution: solution.text }));

/** Finds the right answers that fail, and the wrong ones that pass: those listed, the starter, and an empty text. */
export async function proveLesson({ steps }: Lesson, mark: Marker): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const { line, starter, exercise } of steps) {
    if (!exercise) continue;
    const rules = rulesOf(exercise);

    const solved = await mark(exercise.solution, rules);
    if (solved.isEmpty) faults.push({ line: exercise.solutionLine, message: "the solution has no op" });
    for (const [at, check] of exercise.checks.entries()) {
      const { holds, found, fault, detail } = solved.outcomes[at] ?? {};
      const reason = fault || detail || (found === undefined ? "" : `the quantity is ${found}`);
      if (!holds) faults.push({ line: check.line, message: `the solution fails this check${reason && `: ${reason}`}` });
    }
    for (const answer of exercise.otherAnswers) {
      const { passes, outcomes } = await mark(answer.attempt, rules);
      const failed = exercise.checks[outcomes.findIndex(({ holds }) => !holds)];
      const reason = failed ? `fails the check on line ${failed.line}` : "has no op";
      if (!passes) faults.push({ line: answer.line, message: `this right answer ${reason}` });
    }
    for (const answer of exercise.wrongAnswers) {
      if (!(await mark(answer.attempt, rules)).passes) continue;
      faults.push({ line: answer.line, message: "this wrong answer passes every check" });
    }
    if ((await mark(starter, rules)).passes) {
      faults.push({ line, message: "the starter passes every check, so there is nothing to do" });
    }
    if ((await mark({ text: "" }, rules)).outcomes.every(({ holds }) => holds)) {
      faults.push({ line, message: "an empty text meets every check; add one that says what must stay" });
    }
  }
  return faults.sort((a, b) => a.line - b.line);
}
