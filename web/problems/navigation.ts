import { analysis } from "../engine/analysis";
import { reveal } from "../state/actions";
import { type Range, selection } from "../state/store";

export function goTo(range: Range): void {
  reveal(range, "problems", { focus: true });
}

/** Goes to the problem after the cursor, or before it; past the last it starts over. */
export function goToNextProblem(direction: 1 | -1): void {
  const problems = analysis.peek()?.value.problems ?? [];
  const cursor = selection.peek()?.offset ?? -1;
  const next =
    direction > 0
      ? (problems.find(({ from }) => from > cursor) ?? problems[0])
      : (problems.findLast(({ from }) => from < cursor) ?? problems.at(-1));
  if (next) goTo(next);
}
