// What the checks of a text come to. Every surface takes its verdict from here, so that no two can disagree.

/** Of a document's summary, or the sum of several. It counts the faults of the document's IRDL too. */
export interface Tally {
  readonly operations: number;
  readonly unverified: number;
  readonly errors: number;
  readonly warnings: number;
}

export interface Finding {
  /** What was not checked is a note, and never a success. */
  readonly level: "error" | "warning" | "note" | "success";
  /** Such as "2 errors", "1 op not verified" or "verified". */
  readonly text: string;
}

/**
 * The gravest comes first, and is the verdict on the whole.
 *
 * @param count  spells a number with its noun, as the surface does
 */
export function findingsOf(tally: Tally, count: (amount: number, noun: string) => string): [Finding, ...Finding[]] {
  const found: Finding[] = [];
  if (tally.errors > 0) found.push({ level: "error", text: count(tally.errors, "error") });
  if (tally.warnings > 0) found.push({ level: "warning", text: count(tally.warnings, "warning") });
  if (tally.unverified > 0) found.push({ level: "note", text: `${count(tally.unverified, "op")} not verified` });
  const [gravest = { level: "success", text: "verified" }, ...others] = found;
  return [gravest, ...others];
}
