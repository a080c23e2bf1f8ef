import { compareCosts, costsOf } from "../costs.ts";
import type { Document, Module } from "../module.ts";
import type { Comparison } from "../report-types.ts";

function linesThatDiffer(module: Module, before: Document, after: Document): Comparison["lines"] {
  const { text: both, signs } = module.diffTexts(before, after);
  return both.split(/\r?\n/).flatMap((text, index) => {
    const sign = signs[index];
    return sign === "+" || sign === "-" ? [{ sign, text }] : [];
  });
}

export function compareDocuments(module: Module, before: Document, after: Document, withLines: boolean): Comparison {
  const costs = compareCosts(costsOf(module, before), costsOf(module, after));
  if (before.summary().syntax !== after.summary().syntax) return { costs, ops: null, lines: [] };
  const ops = module.findChanges(before, after).counts;
  return { costs, ops, lines: withLines ? linesThatDiffer(module, before, after) : [] };
}
