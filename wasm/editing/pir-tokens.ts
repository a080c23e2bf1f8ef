import type { Token, TokenKind } from "./tokens.ts";

const tokenPattern =
  /\/\/.*|"(?:[^"\\]+|\\"?)*"?|<<[A-Z ]+>>|<#\w+>|%[^\s,(){}:="]+|\^(?:kw:)?|(?<!\w)\((?:pd_op\.)?[A-Z][a-zA-Z]+\d*\)|-?(?:0x[\da-f]{3,}(?!\w)|\d+(?:\.\d*)?(?:e[+-]?\d+)?x?)|[A-Za-z_][\w.]*/g;
const typePattern = /^(?:b|[iufc]\d\w*|bf16|index|vec|cf\.(?:stack|inlet|outlet)|[\w.]*(?:tensor|selectedrows)\w*)$/;
const keywordPattern = /^(?:true|false|else|bool|b?float\d\w*|u?int\d+|complex\d+|[A-Z]\w+)$/;

export function* tokenizePir(line: string): Generator<Token> {
  for (const { 0: text, index: from } of line.matchAll(tokenPattern)) {
    const to = from + text.length;
    const kind = classify(text, line.slice(Math.max(0, from - 4), from), line[to]);
    if (kind) yield { from, to, kind };
  }
}

function classify(text: string, before: string, after: string | undefined): TokenKind | undefined {
  if (text.startsWith("//")) return "comment";
  if (before === ") = ") return "op";
  if (text.startsWith('"')) return "string";
  if (text.startsWith("%") || text === "<<NULL VALUE>>") return "value";
  if (text.startsWith("^")) return "symbol";
  if (text.startsWith("<<") || text.startsWith("(")) return "type";
  if (/^[\d-]/.test(text)) return "number";
  if (after === ":") return undefined;
  if (typePattern.test(text)) return "type";
  return text.startsWith("<") || keywordPattern.test(text) ? "keyword" : undefined;
}
