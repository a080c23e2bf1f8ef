// Changes to a pipeline's text that leave the rest of it as it was written.
import type { PassRecord, PipelineOutline, WrittenPass } from "../../wasm/src/module";

const splice = (text: string, from: number, to: number, insert: string) =>
  text.slice(0, from) + insert + text.slice(to);

export function withPass(text: string, { end }: PipelineOutline, name: string): string {
  return splice(text, end, end, /(^|\()$/.test(text.slice(0, end)) ? name : `, ${name}`);
}

/** An anchor that it leaves empty goes too, and so does one comma. */
export function withoutPass(text: string, { range }: WrittenPass): string {
  let [head, tail] = [text.slice(0, range.from), text.slice(range.to)];
  while (/\(\s*$/.test(head) && /^\s*\)/.test(tail)) {
    [head, tail] = [head.replace(/[^\s,(]*\s*\(\s*$/, ""), tail.replace(/^\s*\)/, "")];
  }
  return /^\s*,/.test(tail) ? head + tail.replace(/^\s*,\s*/, "") : head.replace(/\s*,\s*$/, "") + tail;
}

/** Nothing unless the two stand side by side, under the same anchors. */
export function withPassesSwapped(text: string, first?: WrittenPass, second?: WrittenPass): string | undefined {
  if (!first || !second) return undefined;
  const between = text.slice(first.range.to, second.range.from);
  if (between.trim() !== ",") return undefined;
  const textOf = ({ range }: WrittenPass) => text.slice(range.from, range.to);
  return splice(text, first.range.from, second.range.to, textOf(second) + between + textOf(first));
}

const quoted = (item: string) => (!/^$|[\s,{}"']/.test(item) ? item : item.includes('"') ? `'${item}'` : `"${item}"`);

/** `options` has the items of each option that the pass has. */
export function withOptions(text: string, { range }: WrittenPass, pass: PassRecord, options: readonly string[][]) {
  const written = pass.options.flatMap(({ name, isList, defaultValue }, at) => {
    const items = options[at] ?? [];
    const isSet = items.length > 0;
    if (isList) return isSet ? `${name}=${items.map(quoted).join()}` : [];
    return isSet === (defaultValue === "true") ? [] : `${name}=${isSet}`;
  });
  return splice(text, range.from, range.to, written.length > 0 ? `${pass.name}{${written.join(" ")}}` : pass.name);
}
