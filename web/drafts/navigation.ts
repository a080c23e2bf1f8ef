// Every way of putting another text in the editor. Each first makes the open one safe, and each is a step in the
// tab's history, so that Back returns to it.

import { batch, effect } from "@preact/signals";
import { isLesson } from "../../wasm/src/lesson/listing";
import { decodeLink, isLink, type LinkState } from "../../wasm/src/link";
import { decodeStateFile } from "../../wasm/src/state-file";
import { isFailedImport, remedyFor } from "../design/failed-import";
import { messageOf } from "../design/format";
import { examples, fetchExample, openingExample } from "../examples/examples";
import { currentLook, type Look, restoreLook } from "../share/state";
import { closeDialog, showCourse } from "../shell/dialogs";
import { select } from "../state/actions";
import { type LessonPlace, lessonPlace } from "../state/lesson";
import { isEmbedded } from "../state/mode";
import { dismiss, notify } from "../state/notices";
import { type Settings, settingsIn } from "../state/settings";
import { view as openView, source } from "../state/store";
import { currentDraft, draftIds, hasUnsavedWork, saveDraft, startDocument } from "./current";
import { type Draft, listDrafts, readDraft } from "./storage";

interface HistoryState extends Look {
  drafts?: string[];
}

export interface Opening {
  name: string;
  text: string;
  settings?: Settings;
  look?: Look;
  selection?: number | undefined;
  /** The stored draft that this is. */
  draft?: Draft["summary"];
  /** The address that gives this text again. Without it or `draft`, the text is stored at once. */
  fragment?: string;
  place?: LessonPlace;
}

/** The fragment that stands for the open text, until that is edited. */
let untouched: { fragment: string; edition: number } | undefined;
let latestRequest = 0;

export const untouchedFragment = (): string | undefined =>
  untouched?.edition === source.peek().edition ? untouched.fragment : undefined;

/** Makes the address bar say how to get the open text back. */
function recordInHistory(step: "push" | "replace"): void {
  // A frame's history is that of the page around it.
  if (isEmbedded) return;
  const state: HistoryState = { drafts: draftIds(), ...currentLook() };
  const url = location.pathname + location.search + (lessonPlace.peek()?.home ?? untouchedFragment() ?? "");
  const unchanged =
    url === location.href.slice(location.origin.length) && JSON.stringify(state) === JSON.stringify(history.state);
  // Browsers limit how often a page may rewrite its history.
  if (!unchanged) history[`${step}State`](state, "", url);
}

async function mayLeave(): Promise<boolean> {
  if (hasUnsavedWork()) await saveDraft();
  if (hasUnsavedWork()) await saveDraft(); // typed during the first write
  return !hasUnsavedWork() || confirm("The browser could not keep the text that is open. Discard it?");
}

const lessons = () => import("../lessons/opening");

/** However a text came, it may be a lesson, or name the lesson that it belongs to. */
async function withItsLesson(opening: Opening | undefined): Promise<Opening | undefined> {
  if (!opening || opening.draft || opening.place) return opening;
  const hasLesson = opening.look?.lesson !== undefined || isLesson(opening.name, opening.text);
  return hasLesson ? (await lessons()).withItsLesson(opening) : opening;
}

/** Of requests that overlap, the last wins. If `load` fails or gives nothing, the open text stays. */
async function open(load: () => Promise<Opening | undefined>, step: "push" | "replace"): Promise<void> {
  const request = ++latestRequest;
  try {
    const opening =
      (await withItsLesson(await load())) ?? (source.peek().generation === 0 ? await lastWork() : undefined);
    if (request !== latestRequest) return;
    if (opening && (await mayLeave()) && request === latestRequest) show(opening, step);
  } catch (error) {
    if (source.peek().generation === 0) show(await lastWork(), step);
    const message = isFailedImport(error) ? `That could not be opened: ${messageOf(error)}.` : messageOf(error);
    notify({ topic: "open", severity: "error", message, ...remedyFor(error) });
  }
  if (request === latestRequest) recordInHistory("replace");
}

function show(opening: Opening, step: "push" | "replace"): void {
  const { name, text, settings = {}, draft, fragment } = opening;
  const left = currentDraft.peek();
  batch(() => {
    lessonPlace.value = opening.place;
    startDocument(name, text, settings, draft);
    untouched = fragment === undefined ? undefined : { fragment, edition: source.peek().edition };
    restoreLook(opening.look ?? {});
    recordInHistory(step);
  });
  // The editor counts every kind of line break as one unit.
  if (opening.selection !== undefined) select(text.slice(0, opening.selection).replaceAll("\r\n", "\n").length, "link");
  if (!draft && fragment === undefined && text) saveDraft();

  dismiss("open");
  if (left && !draft) {
    const action = { label: "Back to it", run: () => openDraft(left.id) };
    notify({ topic: "open", severity: "note", message: `“${left.name}” is kept in Drafts.`, action });
  }
}

const fromDraft = ({ summary, text, settings }: Draft): Opening => ({
  name: summary.name,
  text,
  settings,
  draft: summary,
});

/** Storage that is blocked has no drafts. The user hears of it when there is something to keep. */
async function lastWork(): Promise<Opening> {
  const [newest] = await listDrafts().catch(() => []);
  const draft = newest && (await readDraft(newest.id).catch(() => undefined));
  return draft
    ? fromDraft(draft)
    : { name: openingExample.file, text: await fetchExample(openingExample), fragment: "" };
}

/** The others are empty for an example that was not made for them. */
const viewsOfAnyText = ["graph", "devices", "attributes"];

async function fromExample(id: string): Promise<Opening> {
  const example = examples.find((candidate) => candidate.id === id);
  if (!example) throw new Error(`There is no example “${id.slice(0, 80)}”. The Examples menu lists them all.`);
  const { file, irdlFile, view = viewsOfAnyText.find((open) => open === openView.peek()) ?? "graph" } = example;
  const [text, irdl] = await Promise.all([fetchExample(example), irdlFile && fetchExample(example, irdlFile)]);
  const settings = settingsIn({ ...example.settings, irdl });
  const selection = example.startsAt === undefined ? undefined : text.indexOf(example.startsAt);
  return { name: file, text, settings, selection, look: { view }, fragment: `#example=${id}` };
}

function fromState({ text, name, selection, ...rest }: LinkState, otherwiseNamed: string): Opening {
  return {
    name: typeof name === "string" && name ? name.slice(0, 120) : otherwiseNamed,
    text,
    settings: settingsIn(rest),
    look: rest,
    selection,
  };
}

/** A file holds either IR or a saved state. */
function fromFile(name: string, content: string): Opening {
  try {
    const state = decodeStateFile(content);
    return state ? fromState(state, name.replace(/\.irpad$/, ".mlir")) : { name, text: content };
  } catch (error) {
    throw new Error(`“${name}” ${messageOf(error)}.`);
  }
}

async function fromRemote(fragment: string): Promise<Opening | undefined> {
  const { fetchAfterAsking } = await import("../share/remote");
  const file = await fetchAfterAsking(fragment.slice("#url=".length));
  return file && { ...fromFile(file.name, file.text), fragment };
}

async function fromLink(fragment: string): Promise<Opening> {
  try {
    return { ...fromState(await decodeLink(fragment), "shared.mlir"), fragment };
  } catch (error) {
    throw new Error(
      `This link does not open: ${messageOf(error)}. Ask the sender for the whole link, or for the file. Your drafts are untouched.`,
    );
  }
}

async function fromLocation(): Promise<Opening | undefined> {
  const { drafts = [], ...look }: HistoryState = history.state ?? {};
  const opening = await fromAddress(drafts);
  return opening && { ...opening, look: { ...opening.look, ...look } };
}

async function fromAddress(drafts: readonly string[]): Promise<Opening | undefined> {
  const { hash } = location;
  for (const id of drafts) {
    const draft = await readDraft(id).catch(() => undefined);
    if (draft) return fromDraft(draft);
  }
  if (isLink(hash)) return fromLink(hash);
  if (hash.startsWith("#url=")) return fromRemote(hash);
  if (hash.startsWith("#example=")) return fromExample(hash.slice("#example=".length));
  if (hash.startsWith("#lesson=")) return (await lessons()).lessonOpening(hash.slice("#lesson=".length));
  if (hash === "#lessons") return showCourse().then(() => undefined);
  if (hash) throw new Error(`This link does not open: “${hash.slice(0, 40)}” is cut short, or from a later release.`);
  return lastWork();
}

export const openExample = (id: string): Promise<void> => open(() => fromExample(id), "push");

export const openLoaded = (load: () => Promise<Opening>): Promise<void> => open(load, "push");

export const openLastWork = (): Promise<void> => open(lastWork, "push");

export const openAddress = (address: string): Promise<void> => open(() => fromRemote(`#url=${address}`), "push");

export const openDraft = (id: string): Promise<void> =>
  open(async () => {
    const draft = await readDraft(id);
    if (!draft) throw new Error("That draft has been continued or deleted in another tab. Drafts lists what there is.");
    return fromDraft(draft);
  }, "push");

/** Opens a text or a saved state as a new draft, or as the draft that has this very name and text. */
export const openText = (name: string, text: string | Promise<string>): Promise<void> =>
  open(async () => {
    const wanted = fromFile(name, await text);
    if (wanted.look) return wanted;
    for (const summary of await listDrafts().catch(() => [])) {
      const draft = summary.name === name && summary.length === wanted.text.length && (await readDraft(summary.id));
      if (draft && draft.text === wanted.text) return fromDraft(draft);
    }
    return wanted;
  }, "push");

/** Opens a text with a dialect of its own as a new draft, and shows the dialect. */
export const openWithDialect = (name: string, text: string, irdl: string): Promise<void> =>
  open(async () => ({ name, text, settings: { irdl }, look: { view: "dialect" } }), "push");

/** Opens what the address names, now and whenever it changes. */
export async function followLocation(): Promise<void> {
  addEventListener("popstate", () => {
    closeDialog();
    open(fromLocation, "replace");
  });
  await open(fromLocation, "replace");
  effect(() => {
    currentDraft.value;
    recordInHistory("replace");
  });
}
