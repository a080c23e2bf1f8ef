// The one place where an attempt meets the engine, for the page's worker and the command line alike.
import { lastProgram } from "../last-program.ts";
import type { Check } from "../report-types.ts";
import type { Document, Engine, OpenOptions } from "../types.ts";
import type { Attempt, Rule } from "./model.ts";

export interface Marking {
  readonly outcomes: readonly Check[];
  /** The text has no op but modules. */
  readonly isEmpty: boolean;
  /** Every rule holds, and not just because nothing is left. */
  readonly passes: boolean;
}

/** As much of an engine as marking needs. */
export interface Judge extends Pick<Engine, "split"> {
  open(text: string, options: OpenOptions): Pick<Document, "check" | "dispose">;
}

/** Of a log, the last dump is judged. */
function programIn(engine: Judge, whole: string): string {
  const sections = engine.split(whole);
  const last = sections[lastProgram(sections)];
  return last?.kind === "dump" ? last.text : whole;
}

export function markAttempt(engine: Judge, attempt: Attempt, rules: readonly Rule[]): Marking {
  const { text, pipeline, ...options } = attempt;
  function judging<T>(subject: string, use: (check: (rule: Rule) => Check) => T): T {
    const document = engine.open(programIn(engine, subject), options);
    try {
      return use(({ rule, solution = "" }) =>
        document.check(rule, { pipeline, solution: programIn(engine, solution) }),
      );
    } finally {
      document.dispose();
    }
  }
  return judging(text, (check) => {
    const outcomes = rules.map((rule) =>
      rule.probe === undefined ? check(rule) : judging(rule.probe, (of) => of(rule)),
    );
    const isEmpty = !check({ rule: "_ not is builtin.module" }).holds;
    return { outcomes, isEmpty, passes: !isEmpty && outcomes.every(({ holds }) => holds) };
  });
}
