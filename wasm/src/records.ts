// From the module's records, where every field is present, to the package's.
import type { DiagnosticRecord, OperationRecord, ParsedRecord } from "./module.ts";
import type { Diagnostic, Operation, Parsed } from "./types.ts";

/** Leaves out the fields that are undefined or the empty string. */
export function withoutAbsent<Fields extends object>(fields: Fields): Partial<Fields> {
  const present: Partial<Fields> = {};
  for (const key in fields) {
    if (fields[key] !== undefined && fields[key] !== "") present[key] = fields[key];
  }
  return present;
}

/** The place of the constraint that a diagnostic breaks, if a text defines that. */
export const brokenConstraint = ({ notes, source }: DiagnosticRecord) => notes.find((note) => note.source !== source);

export function toDiagnostic(record: DiagnosticRecord): Diagnostic {
  const { code, message, line, column, endLine, endColumn, source } = record;
  const severity = record.severity as Diagnostic["severity"];
  const diagnostic: Diagnostic = { severity, code, message, line, column, endLine, endColumn };
  if (source !== "ir") return { ...diagnostic, source };
  const broken = brokenConstraint(record);
  return broken ? { ...diagnostic, constraint: { line: broken.line, column: broken.column } } : diagnostic;
}

export function toOperation({ kind, line, loose, name, requestedDevice, assignedDevice }: OperationRecord): Operation {
  return { kind, line, loose, ...withoutAbsent({ name, requestedDevice, assignedDevice }) };
}

export function toParsed({ kind, text, type, diagnostics }: ParsedRecord): Parsed {
  return {
    value: kind ? { kind, text, ...withoutAbsent({ type }) } : null,
    diagnostics: diagnostics.map(toDiagnostic),
  };
}
