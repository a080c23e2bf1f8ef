import type { ComponentChild } from "preact";
import { tokenize } from "./tokens";

/** A short piece of IR in the editor's colours. */
export function Code({ text }: { text: string }) {
  const parts: ComponentChild[] = [];
  for (const line of text.split(/(?<=\n)/)) {
    let done = 0;
    for (const { from, to, kind } of tokenize(line)) {
      parts.push(line.slice(done, from), <span class={`syntax-${kind}`}>{line.slice(from, to)}</span>);
      done = to;
    }
    parts.push(line.slice(done));
  }
  return <code>{parts}</code>;
}
