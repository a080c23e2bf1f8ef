// Keeps the open text as a draft.
//
// Tabs never overwrite each other, because each opening of a text writes under an id of its own. Its first write
// deletes the draft that it continues; a tab that still shows that draft hears of it, and keeps its own copy.
import { batch, computed, signal } from "@preact/signals";
import { replaceDocument } from "../editor/editor";
import { lessonPlace } from "../state/lesson";
import { isEmbedded } from "../state/mode";
import { dismiss, notify } from "../state/notices";
import type { Settings } from "../state/settings";
import { source } from "../state/store";
import { saveFile } from "./files";
import {
  type DraftSummary,
  deleteDraft,
  makeDraft,
  newDraftId,
  onDeletedByAnotherTab,
  storageFault,
  writeDraft,
} from "./storage";

export const documentName = signal("");

/** The stored draft that holds the open text, if there is one. An example or a link gets one on its first edit. */
export const currentDraft = signal<DraftSummary | undefined>(undefined);

export const draftState = signal<"untouched" | "saving" | "saved" | "failed">("untouched");

/** Texts up to this length are written at once on every change; rewriting a longer one waits for a pause. */
const shortText = 50_000;
const pauseMs = 400;

let ownId = newDraftId();
/** The edition that needs no saving: it is stored, or it can be had again from where it came. */
let safeEdition: number | undefined = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Where the open text is stored, the latest first. An address can name these before any write has ended. */
export const draftIds = (): string[] => [ownId, currentDraft.peek()?.id ?? ownId];

/** A lesson keeps the texts of its own steps, and an embed keeps nothing. */
export const hasUnsavedWork = (): boolean =>
  !isEmbedded && !lessonPlace.peek()?.home && source.peek().edition !== safeEdition;

/** Puts a text in the editor. The caller has made sure that the old one is safe. */
export function startDocument(name: string, text: string, settings: Settings, continues?: DraftSummary): void {
  clearTimeout(timer);
  ownId = newDraftId();
  batch(() => {
    replaceDocument(text, settings);
    safeEdition = source.peek().edition;
    documentName.value = name;
    currentDraft.value = continues;
    draftState.value = continues ? "saved" : "untouched";
  });
}

/** Never rejects: a failure is told to the user, and leaves hasUnsavedWork() true. */
export async function saveDraft(): Promise<void> {
  if (isEmbedded) return;
  clearTimeout(timer);
  const { text, settings, edition } = source.peek();
  const draft = makeDraft(ownId, documentName.peek(), text.toString(), settings);
  const isStillOpen = () => ownId === draft.summary.id;
  safeEdition = undefined;
  try {
    await writeDraft(draft);
    if (!isStillOpen()) return;
    const continued = currentDraft.peek();
    safeEdition = edition;
    currentDraft.value = draft.summary;
    dismiss("storage");
    if (continued && continued.id !== ownId) await deleteDraft(continued);
    if (isStillOpen() && !hasUnsavedWork()) draftState.value = "saved";
  } catch (error) {
    if (isStillOpen()) reportFailure(error);
  }
}

function reportFailure(error: unknown): void {
  if (draftState.peek() === "failed") return;
  draftState.value = "failed";
  notify({
    topic: "storage",
    severity: "warning",
    message: `This text will not survive a reload: ${storageFault(error)}.`,
    action: { label: "Save to a file", run: saveFile },
  });
}

export function keepDrafts(): void {
  computed(() => source.value.edition).subscribe(() => {
    const { text } = source.peek();
    if (!hasUnsavedWork()) return;
    if (draftState.peek() !== "failed") draftState.value = "saving";
    clearTimeout(timer);
    timer = setTimeout(saveDraft, text.length > shortText ? pauseMs : 0);
  });
  onDeletedByAnotherTab((id) => id === currentDraft.peek()?.id && saveDraft());
  document.addEventListener("visibilitychange", () => hasUnsavedWork() && saveDraft());
  addEventListener("beforeunload", (event) => {
    if (!hasUnsavedWork()) return;
    saveDraft();
    // A short write outlives the page. A long one may not, and the browser's question buys it the time.
    if (draftState.peek() === "failed" || source.peek().text.length > shortText) event.preventDefault();
  });
}
