import type { Text } from "@codemirror/state";
import type { TextEdit } from "../../wasm/src/module";

/** How far two texts have the same lines, from their start or from their end. */
function sharedLength(a: Text, b: Text, direction: 1 | -1, most: number): number {
  const [ours, theirs] = [a.iter(direction), b.iter(direction)];
  let length = 0;
  while (!ours.next().done && ours.value === theirs.next().value && length + ours.value.length <= most) {
    length += ours.value.length;
  }
  return length;
}

/** The one edit that makes `after` of `before`. It inserts whole lines. */
export function changedLines(before: Text, after: Text): TextEdit {
  const shorter = Math.min(before.length, after.length);
  const from = sharedLength(before, after, 1, shorter);
  const kept = sharedLength(before, after, -1, shorter - from);
  return { from, to: before.length - kept, insert: after.sliceString(from, after.length - kept) };
}
