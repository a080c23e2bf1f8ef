// What the commands that read IR share: how they tell of its faults, and which program of a file they take.
import type { Diagnostic, Document, Engine } from "../src/index.ts";
import { plural, safeLine, safeText } from "../src/plain-text.ts";
import { findingsOf, type Tally } from "../src/verdict.ts";
import { partsOf, type ReadFlags } from "./files.ts";
import type { Input } from "./input.ts";
import { painter } from "./paint.ts";
import { renderDiagnostic } from "./render.ts";

export function report(input: Input, diagnostics: readonly Diagnostic[], stream: NodeJS.WriteStream): void {
  const paint = painter(stream);
  stream.write(diagnostics.map((diagnostic) => renderDiagnostic(input, diagnostic, paint)).join(""));
}

export const printJson = (data: unknown): void => console.log(safeText(JSON.stringify(data, null, 2)));

export const noTotals = () => ({ steps: 0, operations: 0, unverified: 0, errors: 0, warnings: 0 });
export type Totals = ReturnType<typeof noTotals>;

export function addStep(totals: Totals, tally: Tally): void {
  totals.steps++;
  for (const key of ["operations", "unverified", "errors", "warnings"] as const) totals[key] += tally[key];
}

/** On standard error, so that it stays out of printed IR and of JSON. */
export function sumUp(input: Input, { steps = 1, ...tally }: Tally & { steps?: number }): void {
  const parts = [plural(tally.operations, "op"), ...findingsOf(tally, plural).map(({ text }) => text)];
  if (steps > 1) parts.unshift(plural(steps, "step"));
  console.error(`${safeLine(input.name)}: ${parts.join(", ")}`);
}

/** The one program of a file, which in a log is the last. What is wrong with it goes to standard error. */
export function* programOf(engine: Engine, file: Input, flags: ReadFlags): Generator<Document> {
  for (const part of partsOf(engine, file, { ...flags, step: flags.step ?? "last" })) {
    const { section, number, total, document, diagnostics } = part;
    if (total > 1) console.error(safeLine(`note: this is step ${number} of ${total}, ${section.title}`));
    report(file, diagnostics, process.stderr);
    if (document.summary().unverified > 0) sumUp(file, document.summary());
    yield document;
  }
}
