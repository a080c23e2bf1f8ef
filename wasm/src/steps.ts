// A text as the documents that it holds: itself, or each step of a log.
import { type Document, type LogStep, type Module, openDocument } from "./module.ts";
import type { OpenOptions } from "./types.ts";

/** Opens a step of `text`, or all of it. Either way the document's lines and offsets are those of `text`. */
export function openStep(module: Module, text: string, step: LogStep | undefined, options?: OpenOptions): Document {
  if (!step) return openDocument(module, text, options);
  return openDocument(module, text.slice(step.from, step.to), options, { units: step.from, lines: step.line - 1 });
}

export const titleOf = ({ title, subject }: LogStep): string => `${title} ${subject}`.trim();

/** The index of the last step that is more than an op out of a compiler's message, or else 0. */
export const lastProgram = (steps: readonly LogStep[]): number =>
  Math.max(
    0,
    steps.findLastIndex(({ kind }) => kind !== "excerpt"),
  );

/** For strict mode, which skips nothing: each step also takes what lies between it and the next. */
export function withoutGaps(steps: readonly LogStep[], text: string): LogStep[] {
  return steps.map((step, at) => {
    const to = steps[at + 1]?.from ?? text.length;
    // A separator belongs to no case, lest a fault at the end of one be reported on it.
    const isSeparator = /^(\s*\/\/ -----)+\s*$/.test(text.slice(step.to, to));
    return { ...step, ...(at === 0 && { from: 0, line: 1 }), to: isSeparator ? step.to : to };
  });
}
