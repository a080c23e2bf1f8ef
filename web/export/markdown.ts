// A bug report. Whatever a user wrote goes inside a fence or a code span, which nothing in it can close.
import { fenced, span } from "../../wasm/editing/markdown";
import type { DiagnosticRecord } from "../../wasm/src/module";
import { findingsOf, type Tally } from "../../wasm/src/verdict";
import { count, formatNumber } from "../design/format";

/** GitHub takes 65,536 characters in one comment, and the reporter has something to say too. */
const maxLength = 60_000;
/** Of those, the most that the text takes, and that each other block does. */
const share = { text: 40_000, block: 5000 };
/** In an excerpt: the lines before its place, and the length of a line. */
const excerpt = { lead: 20, columns: 400 };

export interface ReportedProblem {
  readonly severity: string;
  readonly code: string;
  readonly message: string;
  readonly line: number;
  readonly column: number;
  readonly source?: DiagnosticRecord["source"];
}

export interface Check {
  /** Those of the dialects too. */
  readonly problems: readonly ReportedProblem[];
  readonly summary: Tally & { readonly caveats: readonly string[] };
}

export interface Report {
  readonly name: string;
  readonly text: string;
  /** Undefined if the text could not be checked. */
  readonly check: Check | undefined;
  /** What to show of a text that is too long: the line of the selection or of the first problem. */
  readonly line: number;
  /** In a log: the step that was checked, counted from 1. */
  readonly step?: { readonly number: number; readonly of: number; readonly title: string } | undefined;
  readonly pipeline?: string | undefined;
  readonly irdl?: string | undefined;
  readonly link?: string | undefined;
}

const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** As many of `lines` as fit. */
function leading(lines: Iterable<string>, length: number): string[] {
  const kept: string[] = [];
  for (const line of lines) {
    length -= line.length + 1;
    if (length < 0) break;
    kept.push(line);
  }
  return kept;
}

function textBlocks({ text, line }: Report): string[] {
  if (text.length <= share.text) return [fenced(text, "mlir")];
  const lines = text.split("\n");
  const first = Math.max(1, line - excerpt.lead);
  const near = lines.slice(first - 1, first + 3 * excerpt.lead).map((whole) => cut(whole, excerpt.columns));
  const range = `${formatNumber(first)} to ${formatNumber(first + near.length - 1)}`;
  return [
    `Lines ${range} of ${formatNumber(lines.length)}, with long ones cut. The whole text is too long to quote.`,
    fenced(near.join("\n"), "mlir"),
  ];
}

function problemLine({ source, line, column, severity, message, code }: ReportedProblem): string {
  return `${source === "irdl" ? "dialect " : ""}${line}:${column}: ${severity}: ${cut(message, excerpt.columns)} [${code}]`;
}

function problemBlocks({ check, step }: Report): string[] {
  if (!check) return ["The text has not been checked."];
  const { problems, summary } = check;
  const where = step ? ` on step ${step.number} of ${step.of} (${span(cut(step.title, 200))})` : "";
  const parts = [count(summary.operations, "op"), ...findingsOf(summary, count).map(({ text }) => text)];
  const verdict = [`irpad’s verdict${where}: ${parts.join(", ")}.`, ...summary.caveats].join(" ");
  if (problems.length === 0) return [verdict];
  const shown = leading(problems.map(problemLine), share.block);
  const which = shown.length < problems.length ? `, the first ${shown.length} of them` : "";
  return [verdict, `irpad finds ${count(problems.length, "problem")}${which}:`, fenced(shown.join("\n"), "text")];
}

export function toMarkdown(report: Report): string {
  const { name, pipeline, irdl, link } = report;
  const body = [
    `File: ${span(cut(name, 200))}`,
    ...textBlocks(report),
    ...(irdl ? ["Dialects:", fenced(cut(irdl, share.block), "mlir")] : []),
    ...(pipeline ? ["Pipeline:", fenced(cut(pipeline, share.block), "text")] : []),
    ...problemBlocks(report),
  ].join("\n\n");
  const linked = `${body}\n\n[Open in irpad](<${link}>)\n`;
  return link && linked.length <= maxLength ? linked : `${body}\n`;
}
