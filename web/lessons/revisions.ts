// Tells a lesson that has been sent again after a fix from one that is new. A link names no lesson, so only what the
// two say can tell.
import type { Lesson, Prose, Step } from "../../wasm/src/lesson/model";

const wordsOf = (prose: Prose) => prose.map(({ content }) => content).join("");

/** A fix leaves two of a step's title, prose and starter alone. */
function keysOf({ id, prose, starter }: Step): string[] {
  const [words, text] = [wordsOf(prose), starter.text + (starter.irdl ?? "")];
  return [
    [id, words, null],
    [id, null, text],
    [null, words, text],
  ]
    .filter((parts) => !parts.includes(""))
    .map((parts) => JSON.stringify(parts));
}

/** Each step of `after` that `before` has too, beside its form there. */
export function commonSteps(before: Lesson, after: Lesson): [before: Step, after: Step][] {
  const known = new Map(before.steps.flatMap((step) => keysOf(step).map((key) => [key, step] as const)));
  return after.steps.flatMap((step): [Step, Step][] => {
    const earlier = keysOf(step)
      .map((key) => known.get(key))
      .find(Boolean);
    return earlier ? [[earlier, step]] : [];
  });
}

export function isRevisionOf(before: Lesson, after: Lesson): boolean {
  const common = commonSteps(before, after).length;
  // Under another title it may be another lesson that borrows a step.
  const [fewer, more] = [
    Math.min(before.steps.length, after.steps.length),
    Math.max(before.steps.length, after.steps.length),
  ];
  return before.title === after.title ? common > 0 && 2 * common >= fewer : 2 * common > more;
}
