// The requests about one place of the text.
import {
  CompletionItemKind,
  type CompletionList,
  type DocumentHighlight,
  DocumentHighlightKind,
  type Hover,
  InsertTextFormat,
  Location,
  LSPErrorCodes,
  MarkupKind,
  type Range,
  ResponseError,
  TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { fenced, span } from "../editing/markdown.ts";
import type { Completion, Document, HoverFact } from "../src/module.ts";
import { toEdits, toRange } from "./places.ts";
import type { Job } from "./session.ts";

/** The job, with the document that is open at `offset`. */
export interface Cursor extends Job {
  readonly document: Document;
  readonly offset: number;
}

/** Prose may quote the user's text, which must not turn into a link or an image. */
const prose = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#|~]/g, "\\$&");

export function hover({ module, document, offset, text }: Cursor, takesMarkdown: boolean): Hover | null {
  const found = module.hoverAt(document, offset);
  if (!found) return null;
  const { title, kind, summary, facts, note } = found;
  const listed = (line: (fact: HoverFact) => string) => facts.map(line).join("\n");
  const paragraphs = takesMarkdown
    ? [
        fenced(title, document.summary().syntax),
        kind && `*${prose(kind)}*`,
        prose(summary),
        listed(({ name, text, isCode }) => `- ${prose(name)}: ${isCode ? span(text) : prose(text)}`),
        prose(note),
      ]
    : [title, kind, summary, listed(({ name, text }) => `${name}: ${text}`), note];
  const value = paragraphs.filter(Boolean).join("\n\n");
  return {
    range: toRange(text, found.range),
    contents: { kind: takesMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText, value },
  };
}

const COMPLETION_KINDS: Record<Completion["kind"], CompletionItemKind> = {
  op: CompletionItemKind.Function,
  key: CompletionItemKind.Property,
  constant: CompletionItemKind.Constant,
  type: CompletionItemKind.Class,
  value: CompletionItemKind.Variable,
  block: CompletionItemKind.Reference,
  symbol: CompletionItemKind.Module,
  alias: CompletionItemKind.Reference,
};

const inSnippet = (text: string) => text.replace(/[\\$}]/g, "\\$&");

export function completion({ module, document, offset, text }: Cursor, takesSnippets: boolean): CompletionList {
  const { range, items } = module.completionsAt(document, offset);
  // The engine has matched and ranked them, and does so again after the next key.
  const filterText = text.getText().slice(range.from, offset);
  return {
    isIncomplete: true,
    items: items.map(({ kind, label, detail, before, after }, rank) => {
      const isSnippet = takesSnippets && after !== "";
      const insert = isSnippet ? `${inSnippet(before)}$0${inSnippet(after)}` : before + after;
      return {
        label,
        detail,
        kind: COMPLETION_KINDS[kind],
        ...(filterText && { filterText }),
        sortText: String(rank).padStart(3, "0"),
        insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        textEdit: TextEdit.replace(toRange(text, range), insert),
      };
    }),
  };
}

export function definition({ module, document, offset, text }: Cursor): Location | null {
  const place = module.referencesAt(document, offset)?.definition;
  return place ? Location.create(text.uri, toRange(text, place)) : null;
}

export function references(cursor: Cursor, withDefinition: boolean): Location[] {
  const { module, document, offset, text } = cursor;
  const uses = module.allUsesAt(document, offset).map((use) => Location.create(text.uri, toRange(text, use)));
  const defined = withDefinition && definition(cursor);
  return defined ? [defined, ...uses] : uses;
}

export function highlights({ module, document, offset, text }: Cursor): DocumentHighlight[] {
  const { definition, uses = [] } = module.referencesAt(document, offset) ?? {};
  const read = uses.map((use) => ({ range: toRange(text, use), kind: DocumentHighlightKind.Read }));
  return definition ? [{ range: toRange(text, definition), kind: DocumentHighlightKind.Write }, ...read] : read;
}

export function prepareRename({
  module,
  document,
  offset,
  text,
}: Cursor): { range: Range; placeholder: string } | null {
  const found = module.referencesAt(document, offset);
  return found ? { range: toRange(text, found.range), placeholder: found.name } : null;
}

export function rename({ module, document, offset, text }: Cursor, name: string): WorkspaceEdit {
  const { edits, refusal } = module.renameAt(document, offset, name);
  if (refusal) throw new ResponseError(LSPErrorCodes.RequestFailed, refusal);
  return { changes: { [text.uri]: toEdits(text, edits) } };
}
