// Drafts in IndexedDB, which unlike localStorage holds texts of many megabytes. This is a stored format: see
// docs/links.md, and the frozen sample in tests/browser.
import { createStore, getMany, promisifyRequest, type UseStore } from "idb-keyval";
import { isEmbedded } from "../state/mode";
import { type Settings, settingsIn } from "../state/settings";

/** Kept apart from the text, so that listing drafts reads little. */
export interface DraftSummary {
  readonly version: 1;
  readonly id: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly length: number;
  readonly preview: string;
}

export interface Draft {
  readonly summary: DraftSummary;
  readonly text: string;
  readonly settings: Settings;
}

const previewLength = 200;
/** To an embed, the visitor's storage is as good as blocked. */
const store: UseStore = isEmbedded
  ? () => Promise.reject(new Error("an embed has no drafts"))
  : createStore("irpad", "drafts");
const summaryKey = (id: string) => `summary/${id}`;
const textKey = (id: string) => `text/${id}`;
const settingsKey = (id: string) => `settings/${id}`;

/** Why a read or a write failed, as the end of a sentence. */
export const storageFault = (error: unknown): string =>
  error instanceof DOMException && error.name === "QuotaExceededError"
    ? "the browser’s storage is full; deleting old drafts makes room"
    : "the browser’s storage is blocked for this site";

/** Not randomUUID(), which browsers withhold from plain HTTP. */
export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function makeDraft(id: string, name: string, text: string, settings: Settings): Draft {
  const preview = text.trimStart().slice(0, previewLength);
  return { summary: { version: 1, id, name, savedAt: Date.now(), length: text.length, preview }, text, settings };
}

/** A draft of a later release is neither listed nor touched. */
const isSummary = (value: unknown): value is DraftSummary => (value as DraftSummary | undefined)?.version === 1;

/** Newest first. */
export async function listDrafts(): Promise<DraftSummary[]> {
  const summaries = IDBKeyRange.bound(summaryKey(""), summaryKey("\uffff"));
  const values = await store("readonly", (drafts) => promisifyRequest<unknown[]>(drafts.getAll(summaries)));
  return values.filter(isSummary).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readDraft(id: string): Promise<Draft | undefined> {
  const [summary, text, settings] = await getMany<unknown>([summaryKey(id), textKey(id), settingsKey(id)], store);
  return isSummary(summary) && typeof text === "string"
    ? { summary, text, settings: settingsIn(settings ?? {}) }
    : undefined;
}

export async function writeDraft({ summary, text, settings }: Draft): Promise<void> {
  await store("readwrite", (drafts) => {
    drafts.put(text, textKey(summary.id));
    drafts.put(settings, settingsKey(summary.id));
    drafts.put(summary, summaryKey(summary.id));
    // Without this, a write begun while the tab closes would be abandoned.
    drafts.transaction.commit();
    return promisifyRequest(drafts.transaction);
  });
}

const deletions = new BroadcastChannel("irpad.deleted-drafts");

/** Deletes a draft, unless it has been written since `summary` was read. */
export async function deleteDraft({ id, savedAt }: DraftSummary): Promise<void> {
  await store("readwrite", (drafts) => {
    const reading = drafts.get(summaryKey(id));
    reading.onsuccess = () => {
      if (!isSummary(reading.result) || reading.result.savedAt !== savedAt) return;
      drafts.delete(summaryKey(id));
      drafts.delete(textKey(id));
      drafts.delete(settingsKey(id));
    };
    return promisifyRequest(drafts.transaction);
  });
  deletions.postMessage(id);
}

export function onDeletedByAnotherTab(listener: (id: string) => void): void {
  deletions.addEventListener("message", ({ data }: MessageEvent<string>) => listener(data));
}
