import type { ComponentChild } from "preact";
import { tokenize } from "../../wasm/editing/tokens";
import { syntaxName } from "../syntax/syntax";

/** A short piece of IR in the editor's colours, by default those of the document's syntax. */
export function Code({ text, syntax = syntaxName.value }: { text: string; syntax?: string | undefined }) {
  const parts: ComponentChild[] = [];
  for (const line of text.split(/(?<=\n)/)) {
    let done = 0;
    for (const { from, to, kind } of tokenize(line, syntax)) {
      parts.push(line.slice(done, from), <span class={`syntax-${kind}`}>{line.slice(from, to)}</span>);
      done = to;
    }
    parts.push(line.slice(done));
  }
  return <code>{parts}</code>;
}
