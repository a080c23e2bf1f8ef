// Colouring is by spelling alone and a line at a time, so it is instant, needs no engine and works on broken text.

import { tokenizeHlo } from "./hlo-tokens.ts";
import { tokenizePir } from "./pir-tokens.ts";

export type TokenKind = "comment" | "op" | "string" | "value" | "symbol" | "type" | "number" | "keyword";

export interface Token {
  readonly from: number;
  readonly to: number;
  readonly kind: TokenKind;
}

const tokenPattern =
  /\/\/.*|"(?:[^"\\]+|\\.)*"?|[%^@#!][\w$.-]*(?:#\d+)?|-?(?:0x[\da-f]+(?!\w)|\d+(?:\.\d*)?(?:e[+-]?\d+)?)|x(?=[\d?*![])|[a-z_][\w$.]*/gi;
const typePattern = /^x?(?:[su]?i\d+|b?f\d+\w*|tf32|index|none|tensor|memref|vector|complex|tuple)$/;
const keywordPattern =
  /^(?:true|false|unit|dense\w*|sparse|array|affine_\w+|strided|distinct|loc|attributes|private|public|nested)$/;
const sigils: Record<string, TokenKind> = { "%": "value", "^": "symbol", "@": "symbol", "#": "keyword", "!": "type" };

/** What stands before an op's name on its line: nothing, or its results. */
const opPrefix = /^\s*(?:%[^="]*=\s*)?$/;
/** Words of an op's syntax with which a long op often goes on in the next line. */
const clausePattern = /^(?:ins|outs|iter_args|to|step|into)$/;
const longestOpPrefix = 400;

export const tokenize = (line: string, syntax?: string) =>
  (syntax === "pir" ? tokenizePir : syntax === "hlo" ? tokenizeHlo : tokenizeMlir)(line);

function* tokenizeMlir(line: string): Generator<Token> {
  for (const { 0: text, index: from } of line.matchAll(tokenPattern)) {
    const to = from + text.length;
    const kind = classify(text, line, from, to);
    if (kind) yield { from, to, kind };
  }
}

function classify(text: string, line: string, from: number, to: number): TokenKind | undefined {
  const first = text.charAt(0);
  if (first === "/") return "comment";
  if (first in sigils) return sigils[first];
  if (/[\d-]/.test(first) || (text === "x" && /[\d?*]/.test(line.charAt(from - 1)))) return "number";
  if (line.startsWith(" =", to)) return undefined;
  if (typePattern.test(text)) return "type";
  if (keywordPattern.test(text)) return "keyword";
  const leads = from < longestOpPrefix && opPrefix.test(line.slice(0, from));
  if (first === '"') return leads && line[to] === "(" ? "op" : "string";
  return leads && !clausePattern.test(text) ? "op" : undefined;
}
