import type { Token, TokenKind } from "./tokens.ts";

const tokenPattern = /\/\/.*|\/\*.*?(?:\*\/|$)|"(?:[^"\\]+|\\"?)*"?|-?\d(?:e[+-]|[\w.])*|%?[A-Za-z_](?:[\w.]|-(?!>))*/g;
const keywordPattern = /^(?:HloModule|ENTRY|ROOT|File(?:Names|Locations)|FunctionNames|StackFrames|true|false)$/;
const callPattern = /(?:^|^ENTRY |(?:calls|to_apply|body|condition|select|scatter|_computation)=)$/;

export function* tokenizeHlo(line: string): Generator<Token> {
  for (const { 0: text, index: from } of line.matchAll(tokenPattern)) {
    const to = from + text.length;
    const kind = classify(text, line.slice(Math.max(0, from - 14), from), line.slice(to, to + 2));
    if (kind) yield { from, to, kind };
  }
}

function classify(text: string, before: string, after: string): TokenKind | undefined {
  if (text.startsWith("/")) return "comment";
  if (text.startsWith('"')) return "string";
  if (/^[\d-]/.test(text)) return "number";
  if (keywordPattern.test(text)) return "keyword";
  if (after === " =") return "value";
  if (after.startsWith("[")) return "type";
  if (after.startsWith("=")) return undefined;
  if (after.startsWith("(")) return before.endsWith(" ") ? "op" : undefined;
  if (callPattern.test(before)) return "symbol";
  return text.startsWith("%") || /[( ]$/.test(before) ? "value" : undefined;
}
