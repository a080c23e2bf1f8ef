// What the checks of a text come to. Every surface takes its verdict from here, so that no two can disagree.

/** Of a document's summary, or the sum of several. It counts the faults of the document's IRDL too. */
export interface Tally {
  readonly operations: number;
  readonly unverified: number;
  readonly errors: number;
  readonly warnings: number;
}

export interface Verdict {
  /** The gravest thing that was found. What was not checked is a note, and never a success. */
  readonly level: "error" | "warning" | "note" | "success";
  /** Such as "2 errors" and "1 op not verified", the gravest first. With none of them, "verified". */
  readonly findings: readonly string[];
}

/** @param count  spells a number with its noun, as the surface does */
export function verdictOf(tally: Tally, count: (amount: number, noun: string) => string): Verdict {
  const all = [
    { level: "error", amount: tally.errors, finding: count(tally.errors, "error") },
    { level: "warning", amount: tally.warnings, finding: count(tally.warnings, "warning") },
    { level: "note", amount: tally.unverified, finding: `${count(tally.unverified, "op")} not verified` },
  ] as const;
  const found = all.filter(({ amount }) => amount > 0);
  return found[0]
    ? { level: found[0].level, findings: found.map(({ finding }) => finding) }
    : { level: "success", findings: ["verified"] };
}
