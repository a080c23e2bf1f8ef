// `--format github`: the workflow commands that GitHub Actions turns into annotations of a pull request.
import type { Diagnostic, Note } from "../src/index.ts";
import { safeLine, safeText } from "../src/plain-text.ts";
import { fileOf, type Input } from "./input.ts";

const escapeMessage = (text: string) => safeText(text).replace(/[%\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => escapeMessage(text).replace(/[:,]/g, encodeURIComponent);

export function annotation(level: string, properties: Record<string, string | number>, message: string): string {
  const listed = Object.entries(properties).map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
  return `::${level} ${listed.join(",")}::${escapeMessage(message)}`;
}

export function annotateDiagnostic(input: Input, diagnostic: Diagnostic): string {
  const { severity, code, message, line, column, endLine, endColumn, fixes, notes } = diagnostic;
  const file = fileOf(input, diagnostic);
  const withPlace = (note: Note) => `${fileOf(input, note).name}:${note.line}:${note.column}: ${note.message}`;
  // The lines of a model's text, and of a saved state's, are not those of the file.
  const hasLines = !file.state && !file.isModel;
  const place = { line, endLine, ...(line === endLine && { col: column, endColumn }) };
  const lines = [
    hasLines ? message : withPlace(diagnostic),
    ...fixes.map(({ title }) => `fix: ${title}`),
    ...notes.map((note) => `note: ${withPlace(note)}`),
  ];
  const properties = { file: file.name, ...(hasLines && place), ...(code && { title: code }) };
  return annotation(severity === "note" ? "notice" : severity, properties, lines.map(safeLine).join("\n"));
}
