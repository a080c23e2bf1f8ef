// The requests about the whole text, or a stretch of it.
import {
  type DocumentSymbol,
  type FoldingRange,
  type InlayHint,
  InlayHintKind,
  Range,
  type SemanticTokens,
  SemanticTokensBuilder,
  type SemanticTokensLegend,
  SymbolKind,
} from "vscode-languageserver";
import { type TokenKind, tokenize } from "../editing/tokens.ts";
import type { Landmark, TextRange } from "../src/module.ts";
import { toOffsets, toRange } from "./places.ts";
import type { Job } from "./session.ts";

const SYMBOL_KINDS: Record<Landmark["kind"], SymbolKind> = {
  function: SymbolKind.Function,
  table: SymbolKind.Module,
  symbol: SymbolKind.Object,
  node: SymbolKind.Variable,
  holder: SymbolKind.Namespace,
  alias: SymbolKind.Constant,
};

/** Each step of a log is a symbol that holds those of its IR. */
export function symbols({ module, text, collect }: Job): Promise<DocumentSymbol[]> {
  return collect((document, part): DocumentSymbol[] => {
    const outermost: DocumentSymbol[] = [];
    const childrenOf: DocumentSymbol[][] = [];
    for (const { kind, name, detail, range, nameRange, parent = -1 } of module.listLandmarks(document)) {
      const children: DocumentSymbol[] = [];
      const place = { range: toRange(text, range), selectionRange: toRange(text, nameRange) };
      (childrenOf[parent] ?? outermost).push({
        name: name.trim() || '""',
        detail,
        kind: SYMBOL_KINDS[kind],
        ...place,
        children,
      });
      childrenOf.push(children);
    }
    if (part.title === undefined) return outermost;
    const range = toRange(text, part);
    const place = { range, selectionRange: Range.create(range.start, range.start) };
    return [{ name: part.title || "Step", detail: part.subject, kind: SymbolKind.File, ...place, children: outermost }];
  });
}

/** A region's closing line stays in sight, since it may open the next one. */
export async function folds({ module, text, collect }: Job): Promise<FoldingRange[]> {
  const ranges = await collect((document, part) => [
    ...(part.title === undefined ? [] : [part]),
    ...module.foldableRanges(document),
  ]);
  return ranges
    .map(({ from, to }) => ({ startLine: text.positionAt(from).line, endLine: text.positionAt(to).line - 1 }))
    .filter(({ startLine, endLine }) => startLine < endLine);
}

export async function inlayHints({ module, text, collect }: Job, range: TextRange): Promise<InlayHint[]> {
  const hints = await collect((document) => module.allInlayHints(document, range.from, range.to), range);
  return hints.map(({ offset, text: label, meaning }) => ({
    position: text.positionAt(offset),
    label,
    kind: InlayHintKind.Type,
    tooltip: meaning,
    paddingLeft: true,
  }));
}

const TOKEN_TYPES: Record<TokenKind, string> = {
  comment: "comment",
  op: "function",
  string: "string",
  value: "variable",
  symbol: "namespace",
  type: "type",
  number: "number",
  keyword: "keyword",
};

export const TOKEN_LEGEND: SemanticTokensLegend = { tokenTypes: Object.values(TOKEN_TYPES), tokenModifiers: [] };

/** The rest of a longer line is a constant's numbers, each of which would be a token. */
const COLORED_COLUMNS = 20_000;

/** With spaces for what is not IR, so that what follows a log's prefix is coloured as the start of a line. */
function blanked(content: string, { from, to }: TextRange, skipped: TextRange[]): string {
  let result = "";
  let done = from;
  for (const range of skipped.sort((a, b) => a.from - b.from)) {
    const [start, end] = [Math.max(done, range.from), Math.min(to, range.to)];
    if (start >= end) continue;
    result += content.slice(done, start) + content.slice(start, end).replace(/[^\r\n]/g, " ");
    done = end;
  }
  return result + content.slice(done, to);
}

export async function semanticTokens({ module, text, collect }: Job, asked?: Range): Promise<SemanticTokens> {
  const lines = asked && toOffsets(text, Range.create(asked.start.line, 0, asked.end.line + 1, 0));
  const builder = new SemanticTokensBuilder();
  await collect((document, part) => {
    const range = { from: Math.max(part.from, lines?.from ?? 0), to: Math.min(part.to, lines?.to ?? part.to) };
    const { syntax } = document.summary();
    const first = text.positionAt(range.from).line;
    for (const [at, line] of blanked(text.getText(), range, module.skippedRanges(document))
      .split(/\r\n?|\n/)
      .entries()) {
      for (const { from, to, kind } of tokenize(line.slice(0, COLORED_COLUMNS), syntax)) {
        builder.push(first + at, from, to - from, TOKEN_LEGEND.tokenTypes.indexOf(TOKEN_TYPES[kind]), 0);
      }
    }
    return [];
  }, lines);
  return { data: builder.build().data };
}
