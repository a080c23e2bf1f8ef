// From the module's records, where every field is present, to the package's.
import type {
  DiagnosticRecord,
  NoteRecord,
  OperationParts,
  OperationRecord,
  ParsedRecord,
  ValueRecord,
} from "./module.ts";
import type { Diagnostic, Note, Operation, OperationDetails, Parsed, ValueDetails } from "./types.ts";
import { toValueRef } from "./values.ts";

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

const toNote = ({ source, ...note }: NoteRecord): Note => (source === "ir" ? note : { ...note, source });

export function toDiagnostic(record: DiagnosticRecord): Diagnostic {
  const { code, message, line, column, endLine, endColumn, from, to, source } = record;
  const severity = record.severity as Diagnostic["severity"];
  const notes = record.notes.map(toNote);
  const fixes = record.fixes.map(({ title, edits, isCertain }) => ({ title, edits, certain: isCertain }));
  const diagnostic: Diagnostic = { severity, code, message, line, column, endLine, endColumn, from, to, notes, fixes };
  if (source !== "ir") return { ...diagnostic, source };
  const broken = brokenConstraint(record);
  return broken ? { ...diagnostic, constraint: { line: broken.line, column: broken.column } } : diagnostic;
}

export function toOperation({ kind, line, loose, name, requestedDevice, assignedDevice }: OperationRecord): Operation {
  return { kind, line, loose, ...withoutAbsent({ name, requestedDevice, assignedDevice }) };
}

const toValue = ({ type, name }: ValueRecord): ValueDetails => (name ? { type, name } : { type });

export const toOperationDetails = (parts: OperationParts): OperationDetails => ({
  kind: parts.kind,
  parent: parts.parent ?? null,
  operands: parts.operands.map((address) => (address ? toValueRef(address) : null)),
  results: parts.results.map(toValue),
  attributes: Object.fromEntries(parts.attributes.map(({ key, text }) => [key, text])),
  regions: parts.regions.map(({ blocks }) => ({
    blocks: blocks.map((block) => ({ ...block, arguments: block.arguments.map(toValue) })),
  })),
  successors: parts.successors.map((block) => block ?? null),
  range: parts.range ?? null,
  location: parts.location || null,
});

export function toParsed({ kind, text, type, diagnostics }: ParsedRecord): Parsed {
  return {
    value: kind ? { kind, text, ...withoutAbsent({ type }) } : null,
    diagnostics: diagnostics.map(toDiagnostic),
  };
}
