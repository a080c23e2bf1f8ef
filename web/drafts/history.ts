// What the tab's history knows of the open text: enough for Back and for a reload to bring it back as it was.
import { effect, untracked } from "@preact/signals";
import { currentLook, type Look } from "../share/state";
import { lessonPlace } from "../state/lesson";
import { isEmbedded } from "../state/mode";
import { selection, source } from "../state/store";
import { currentDraft, documentName, draftIds } from "./current";

export interface Entry extends Look {
  drafts?: string[];
  /** The name of an empty text, which is no draft. */
  blank?: string | undefined;
  /** Whether the text is the example that a first visit shows, which has no address. */
  isWelcome?: boolean;
  cursor?: number | undefined;
}

/** The fragment that stands for the open text, until that is edited. */
let untouched: { fragment: string; edition: number } | undefined;

export const untouchedFragment = (): string | undefined =>
  untouched?.edition === source.peek().edition ? untouched.fragment : undefined;

/** Says which address gives the text as it is now, if any does. */
export function noteFragment(fragment: string | undefined): void {
  untouched = fragment === undefined ? undefined : { fragment, edition: source.peek().edition };
}

/** From Back or Forward until their text shows, the present entry is not that of the open text. */
let isElsewhere = false;

export function noteTraversal(): void {
  isElsewhere = true;
}

/** Makes the present entry, or a new one, say how to get the open text back. */
export function recordInHistory(step: "push" | "replace"): void {
  // A frame's history is that of the page around it.
  if (isEmbedded) return;
  isElsewhere = false;
  const entry: Entry = {
    ...currentLook(),
    drafts: draftIds(),
    blank: source.peek().text.length === 0 && !currentDraft.peek() ? documentName.peek() : undefined,
    isWelcome: untouchedFragment() === "",
    cursor: selection.peek()?.offset,
  };
  const url = location.pathname + location.search + (lessonPlace.peek()?.home ?? untouchedFragment() ?? "");
  const unchanged =
    url === location.href.slice(location.origin.length) && JSON.stringify(entry) === JSON.stringify(history.state);
  if (!unchanged) history[`${step}State`](entry, "", url);
}

export function updateEntry(): void {
  if (!isElsewhere) untracked(() => recordInHistory("replace"));
}

/** Safari throws if a page rewrites its history more than a hundred times in thirty seconds. */
const pauseMs = 400;

export function keepHistory(): void {
  let isDue = false;
  let recorded: string | undefined;
  effect(() => {
    const address = `${currentDraft.value?.id} ${untouchedFragment() === undefined}`;
    currentLook();
    selection.value;
    // What says where the text is must not wait. The cursor and the look may.
    if (address !== recorded) updateEntry();
    recorded = address;
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      updateEntry();
    }, pauseMs);
  });
  addEventListener("beforeunload", updateEntry);
}
