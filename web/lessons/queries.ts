import { type Judge, markAttempt } from "../../wasm/src/lesson/marking";
import type { Attempt, Rule } from "../../wasm/src/lesson/model";
import { type Module, openDocument } from "../../wasm/src/module";
import { sectionsOf } from "../../wasm/src/steps";
import type { QueryTable } from "../engine/session";

/** So that the page need not download the package's document. */
const judgeOf = (module: Module): Judge => ({
  split: (text) => sectionsOf(module, text, false),
  open(text, options) {
    const document = openDocument(module, text, options);
    return {
      check: (rule, { pipeline = "", solution = "" } = {}) => module.checkRule(document, rule, pipeline, solution),
      dispose: () => document.delete(),
    };
  },
});

export const lessonQueries = {
  /** The attempt need not be the open text: an author's solutions are marked too. */
  markAttempt: ({ module }, attempt: Attempt, rules: readonly Rule[]) => markAttempt(judgeOf(module), attempt, rules),
} satisfies QueryTable;
