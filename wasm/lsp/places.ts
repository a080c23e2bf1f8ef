import { type Position, Range, TextEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { TextEdit as Edit, TextRange } from "../src/module.ts";

// The engine counts UTF-16 units from the start of the text, and the protocol counts them from the start of a line.

export const toRange = (text: TextDocument, { from, to }: TextRange): Range =>
  Range.create(text.positionAt(from), text.positionAt(to));

export const toOffsets = (text: TextDocument, { start, end }: { start: Position; end: Position }): TextRange => ({
  from: text.offsetAt(start),
  to: text.offsetAt(end),
});

export const toEdits = (text: TextDocument, edits: readonly Edit[]): TextEdit[] =>
  edits.map((edit) => TextEdit.replace(toRange(text, edit), edit.insert));

export const touches = (a: TextRange, b: TextRange): boolean => a.from <= b.to && b.from <= a.to;
