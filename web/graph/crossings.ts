import { editor, offsetNow } from "../editor/editor";
import { reveal } from "../state/actions";
import type { Range } from "../state/store";
import { keepRevealed } from "./state";

/**
 * Selects a use of a value that comes from another device, and the next of `uses` each further time. The graph follows
 * the selection, and opens the groups that hide it.
 */
export function goToCrossing(uses: readonly Range[], revision: number): void {
  const current = uses.flatMap(({ from, to }) => {
    const start = offsetNow(from, revision);
    return start === undefined ? [] : [{ from: start, to: start + to - from }];
  });
  const selected = current.findLastIndex(({ from }) => from === editor.state.selection.main.from);
  const next = current[(selected + 1) % current.length];
  if (!next) return;
  keepRevealed();
  reveal(next, "crossing");
}
