// A lesson, as read from its Markdown (docs/lesson-format.md). Lines count from 1.
import type { Token } from "markdown-it";

/** Markdown that has been parsed. It holds no HTML. */
export type Prose = readonly Token[];

/** All that a student can change. */
export interface Attempt {
  readonly text: string;
  readonly syntax?: "mlir" | "pir";
  readonly irdl?: string;
  readonly pipeline?: string;
}

export interface Rule {
  readonly rule: string;
  /** The IR that the rule asks about in place of the student's, read with the student's dialect. */
  readonly probe?: string;
  /** The text that `as solution` compares with. */
  readonly solution?: string;
}

export interface Check extends Rule {
  readonly line: number;
  readonly sentence: Prose;
}

export const lessonViews = [
  "graph",
  "inspector",
  "devices",
  "communication",
  "attributes",
  "run",
  "passes",
  "dialect",
] as const;

/** How a step's text is looked at when it opens. */
export interface Look {
  readonly view?: string;
  /** Text that the starter holds. */
  readonly select?: string;
  readonly colour?: string;
  /** The placer runs on these. */
  readonly devices?: readonly string[];
}

/** An answer with which an author tests the checks. No student is shown it. */
export interface TrialAnswer {
  readonly line: number;
  readonly attempt: Attempt;
}

export interface Exercise {
  readonly checks: readonly Check[];
  readonly hints: readonly Prose[];
  readonly solution: Attempt;
  readonly solutionProse: Prose;
  readonly solutionLine: number;
  /** Each must fail a check. */
  readonly wrongAnswers: readonly TrialAnswer[];
  /** Each must pass them all. */
  readonly otherAnswers: readonly TrialAnswer[];
}

export interface Step {
  /** Made from the title, and unique in its lesson. */
  readonly id: string;
  readonly title: string;
  readonly line: number;
  readonly prose: Prose;
  readonly starter: Attempt;
  readonly look: Look;
  readonly exercise?: Exercise;
}

export interface Lesson {
  readonly title: string;
  readonly summary: Prose;
  readonly steps: readonly Step[];
}

export interface Fault {
  readonly line: number;
  readonly message: string;
}
