// Turns what is typed into the inspector into edits of the text.
import { spendClick } from "../design/double-click";
import { messageOf } from "../design/format";
import { query } from "../engine/client";
import { applyEdits } from "../state/actions";
import { source } from "../state/store";
import type { Change } from "./queries";

/** Resolves to the reason why the change was not made, or to nothing once it is. */
export type Changer = (change: Change) => Promise<string | undefined>;

const overtaken = "the text changed meanwhile; press Enter to try again";

/** The latest run of revisions that only the inspector made. Its edits add and remove no op, so an index outlives them. */
let ownRun = { from: 0, to: 0 };
let queue: Promise<unknown> = Promise.resolve();

/** For the op that had `index` in `revision`. Changes are made one at a time, each as one step of undo. */
export function changerOf(index: number, revision: number): Changer {
  return (change) => {
    spendClick();
    const outcome = queue.then(() => makeChange(index, revision, change)).catch(messageOf);
    queue = outcome;
    return outcome;
  };
}

async function makeChange(index: number, inspected: number, change: Change): Promise<string | undefined> {
  const current = source.peek().revision;
  if (ownRun.to !== current) ownRun = { from: current, to: current };
  if (inspected < ownRun.from) return overtaken;

  const answer = await query("planChange", [index, change]);
  if (!answer) return overtaken;
  const { edits, refusal } = answer.value;
  if (refusal) return refusal;
  if (edits.length > 0 && !applyEdits(edits, answer.revision)) return overtaken;
  ownRun.to = source.peek().revision;
  return undefined;
}
