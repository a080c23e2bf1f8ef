// `--verify-diagnostics`: holds a document's diagnostics to the `expected-…` comments in its text.
import type { Diagnostic, Note, Section } from "../src/index.ts";

/** expectation ::= `expected-` severity `-re`? (`@` (`+` n | `-` n | `above` | `below` | `unknown`))? `{{` text `}}` */
const EXPECTATION = /expected-(error|warning|note|remark)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}/;

interface Expectation {
  /** Of the comment. */
  readonly place: Omit<Note, "message">;
  readonly severity: string;
  readonly text: string;
  readonly isPattern: boolean;
  /** Where the diagnostic should start. Undefined for anywhere. */
  readonly line: number | undefined;
}

function findExpectations(section: Section): Expectation[] {
  const lines = section.text.split("\n");
  const matches = lines.map((line) => {
    const match = EXPECTATION.exec(line);
    return match && line.slice(0, match.index).includes("//") ? match : null;
  });
  const expectations: Expectation[] = [];
  let start = section.from;
  for (const [at, match] of matches.entries()) {
    const lineStart = start;
    start += (lines[at]?.length ?? 0) + 1;
    if (!match) continue;
    const [written, severity = "", pattern, where = "+0", text = ""] = match;
    let distance = Number(where);
    if (where === "above" || where === "below") {
      // The nearest line that is no expectation itself.
      const direction = where === "above" ? -1 : 1;
      for (distance = direction; matches[at + distance]; ) distance += direction;
    }
    const line = section.line + at;
    const from = lineStart + match.index;
    expectations.push({
      place: { from, to: from + written.length, line, column: match.index + 1 },
      severity: severity === "remark" ? "note" : severity,
      text,
      isPattern: pattern !== undefined,
      line: where === "unknown" ? undefined : line + distance,
    });
  }
  return expectations;
}

/** With `-re`, what stands in further double braces is a regular expression. Throws if that is malformed. */
function wordingOf({ text, isPattern }: Expectation): RegExp {
  const parts = isPattern ? text.split(/\{\{(.*?)\}\}(?!\})/) : [text];
  return new RegExp(parts.map((part, at) => (at % 2 ? `(?:${part})` : part.replace(/[^\w\s]/g, "\\$&"))).join(""));
}

function faultAt({ place }: Expectation, message: string): Diagnostic {
  const end = { endLine: place.line, endColumn: place.column + place.to - place.from };
  return { ...place, ...end, severity: "error", code: "", message, notes: [], fixes: [] };
}

/**
 * The errors and warnings that no comment expects, and the comments that nothing meets, all as errors in text order.
 * A note may be expected, but need not be.
 */
export function unmetExpectations(section: Section, diagnostics: Diagnostic[], anyWording: boolean) {
  const found = diagnostics
    .flatMap((diagnostic) => [diagnostic, ...diagnostic.notes.map((note) => ({ ...note, severity: "note", code: "" }))])
    .filter(({ source }) => !source);
  const byLine = new Map<number, typeof found>();
  for (const it of found) byLine.get(it.line)?.push(it) ?? byLine.set(it.line, [it]);

  const met = new Set<unknown>();
  const faults: Diagnostic[] = [];
  for (const expectation of findExpectations(section)) {
    const { severity, text, line } = expectation;
    let wording: RegExp;
    try {
      wording = wordingOf(expectation);
    } catch (error) {
      faults.push(faultAt(expectation, `this expectation cannot be read: ${(error as Error).message}`));
      continue;
    }
    const matching = (line === undefined ? found : (byLine.get(line) ?? [])).filter(
      (it) =>
        it.severity === severity && (anyWording || wording.test(it.code ? `${it.message} [${it.code}]` : it.message)),
    );
    for (const it of matching) met.add(it);
    if (matching.length > 0) continue;
    const where = line === undefined ? "" : ` on line ${line}`;
    faults.push(faultAt(expectation, `no ${severity}${where} says {{${text}}}, as this comment expects`));
  }

  for (const diagnostic of diagnostics) {
    const { severity, message } = diagnostic;
    if (severity === "note" || met.has(diagnostic)) continue;
    faults.push({ ...diagnostic, severity: "error", message: `unexpected ${severity}: ${message}` });
  }
  return faults.sort((a, b) => a.from - b.from);
}
