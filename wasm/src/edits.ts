import type { TextEdit } from "./types.ts";

/** `text` after edits whose offsets are all into it, such as a fix's. Throws if two overlap, or one lies outside it. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let done = 0;
  for (const { from, to, insert } of [...edits].sort((a, b) => a.from - b.from || a.to - b.to)) {
    if (!(done <= from && from <= to && to <= text.length)) {
      throw new RangeError(`the edit from ${from} to ${to} overlaps another, or lies outside the text`);
    }
    result += text.slice(done, from) + insert;
    done = to;
  }
  return result + text.slice(done);
}
