// The one place where an attempt meets the engine, for the page's worker and the command line alike.
import { type Module, openDocument, type RuleOutcome } from "../module.ts";
import { lastProgram } from "../steps.ts";
import type { Attempt, Rule } from "./model.ts";

export interface Marking {
  readonly outcomes: readonly RuleOutcome[];
  /** The text has no op but modules. */
  readonly isEmpty: boolean;
  /** Every rule holds, and not just because nothing is left. */
  readonly passes: boolean;
}

export function markAttempt(module: Module, attempt: Attempt, rules: readonly Rule[]): Marking {
  const { text, pipeline = "", ...options } = attempt;
  /** Of a log, the last dump is judged. */
  function programIn(whole: string): string {
    const steps = module.logSteps(whole, false);
    const last = steps[lastProgram(steps)];
    return last?.kind === "dump" ? whole.slice(last.from, last.to) : whole;
  }
  function judging<T>(subject: string, use: (check: (rule: Rule) => RuleOutcome) => T): T {
    const document = openDocument(module, programIn(subject), options);
    try {
      return use(({ rule, solution = "" }) => module.checkRule(document, rule, pipeline, programIn(solution)));
    } finally {
      document.delete();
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
