// Which part of a changed line is the change.
import { presentableDiff } from "@codemirror/merge";
import type { Line, Text } from "@codemirror/state";
import type { Range } from "../state/store";
import type { Lines } from "./diff-lines";

/** A hunk longer than this, or one that has kept less than that of itself, is a rewrite with no words to point at. */
const longestEdit = 20_000;
const leastKept = { lineForLine: 0.55, otherwise: 0.72 };

/** A line such as a signature of sixty arguments. It fills screens, so the change has to be found for the reader. */
const longLine = 1000;
/** Beside a change in one, the rest of its item stays in sight if it ends within `reach`, and else `context`. */
const reach = 300;
const context = 30;
const fewItems = 4;
/** With more changes than this in it, there is nothing to point at. */
const mostChanges = 400;
/** For all the long lines of a diff. After it they are compared roughly, and then not at all. */
const budgetMs = 300;

function differences(doc: Text, removed: Range, added: Range, least: number, effort: object): Range[] {
  const words = presentableDiff(
    doc.sliceString(removed.from, removed.to),
    doc.sliceString(added.from, added.to),
    effort,
  ).flatMap(({ fromA, toA, fromB, toB }) => [
    { from: removed.from + fromA, to: removed.from + toA },
    { from: added.from + fromB, to: added.from + toB },
  ]);
  const changed = words.reduce((sum, { from, to }) => sum + to - from, 0);
  return 1 - changed / (removed.to - removed.from + added.to - added.from) < least ? [] : words;
}

/** For a hunk of ordinary lines. Where one side only lacks something, its range is empty. */
export function changedWords(doc: Text, signs: string, { first, end }: Lines): Range[] {
  const firstAdded = first + signs.slice(first, end).indexOf("+");
  if (firstAdded <= first) return [];
  const [from, middle, to] = [doc.line(first + 1).from, doc.line(firstAdded + 1).from, doc.line(end).to];
  if (to - from > longestEdit) return [];
  const least = firstAdded - first === end - firstAdded ? leastKept.lineForLine : leastKept.otherwise;
  return differences(doc, { from, to: middle - 1 }, { from: middle, to }, least, { scanLimit: 500 });
}

/** Where `line` can be cut without spoiling its colours: at any space outside a string, and best between two items. */
function seamsOf({ text, from }: Line): { spaces: number[]; items: number[] } {
  const spaces: number[] = [];
  const commasByDepth: number[][] = [];
  let [depth, isQuoted] = [0, false];
  for (const { 0: sign, index } of text.matchAll(/\\.|->|["([{<>}\]) ]/g)) {
    if (sign === '"') isQuoted = !isQuoted;
    if (isQuoted) continue;
    if ("([{<".includes(sign)) depth++;
    if (")]}>".includes(sign)) depth = Math.max(0, depth - 1);
    if (sign !== " ") continue;
    spaces.push(from + index);
    if (text[index - 1] !== ",") continue;
    commasByDepth[depth] ??= [];
    commasByDepth[depth]?.push(from + index);
  }
  return { spaces, items: commasByDepth.find((commas) => commas?.length > fewItems) ?? [] };
}

/** `words` grown to whole words, and the stretches of `line` between the items that hold them. */
function partsOf(line: Line, words: readonly Range[]): { marked: Range[]; quiet: Range[] } {
  const { spaces, items } = seamsOf(line);
  const before = (seams: number[], at: number) => seams.findLast((seam) => seam < at && at - seam <= reach);
  const after = (seams: number[], at: number) => seams.find((seam) => seam >= at && seam - at <= reach);
  const own = words.filter(({ from }) => from >= line.from && from <= line.to);
  const starts = [
    after(spaces, line.from + context) ?? line.from + context,
    ...own.map(({ to }) => after(items, to) ?? after(spaces, to + context) ?? to + context),
  ];
  const ends = [
    ...own.map(({ from }) => before(items, from) ?? before(spaces, from - context) ?? from - context),
    before(spaces, line.to - context) ?? line.to - context,
  ];
  const isNear = (seam: number | undefined, at: number): seam is number => Math.abs((seam ?? -reach) - at) <= context;
  const marked: Range[] = [];
  for (const { from, to } of own) {
    const [start, end] = [before(spaces, from), after(spaces, to)];
    const past = marked.at(-1)?.to ?? 0;
    marked.push({ from: Math.max(past, isNear(start, from) ? start + 1 : from), to: isNear(end, to) ? end : to });
  }
  return {
    marked,
    quiet: starts.map((from, at) => ({ from, to: ends[at] ?? from })).filter(({ from, to }) => to - from > context),
  };
}

/** The long lines of each hunk, the first that is removed against the first that is added, and so on. */
export function longLineChanges(doc: Text, signs: string, hunks: readonly Lines[]) {
  const words = new Map<Lines, Range[]>();
  const quiet: Range[] = [];
  const deadline = performance.now() + budgetMs;
  for (const hunk of hunks) {
    const [removed, added]: [Line[], Line[]] = [[], []];
    for (let at = hunk.first; at < hunk.end; at++) {
      const line = doc.line(at + 1);
      if (line.length > longLine) (signs[at] === "-" ? removed : added).push(line);
    }
    for (const [at, before] of removed.entries()) {
      const [after, timeout] = [added[at], deadline - performance.now()];
      if (!after || timeout <= 0) break;
      const found = differences(doc, before, after, leastKept.lineForLine, { scanLimit: 20_000, timeout });
      if (found.length === 0 || found.length > 2 * mostChanges) continue;
      for (const parts of [partsOf(before, found), partsOf(after, found)]) {
        words.set(hunk, (words.get(hunk) ?? []).concat(parts.marked));
        quiet.push(...parts.quiet);
      }
    }
  }
  return { words, quiet };
}
