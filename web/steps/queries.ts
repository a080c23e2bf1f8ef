import type { QueryTable } from "../engine/session";
import { checkQueries } from "./check-queries";

export const stepQueries = {
  ...checkQueries,

  isLog: ({ module }, text: string) => module.logSteps(text, false).length > 0,

  /** The open text or step against its baseline. Nothing if it has none. */
  diff({ module, document, workspace }) {
    const { baseline, changes, steps, step } = workspace;
    if (!baseline || !changes) return undefined;
    return { ...module.diffTexts(baseline, document), changes: changes.counts, firstLine: steps[step]?.line ?? 1 };
  },
} satisfies QueryTable;
