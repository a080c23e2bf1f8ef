// Where lessons come from: the course, the instructor's folder on the same site, and this browser.
import { lessonFilesIn, lessonIdOf } from "../../wasm/src/lesson/listing";
import type { Fault, Lesson } from "../../wasm/src/lesson/model";
import { readLesson } from "../../wasm/src/lesson/read";
import { asset } from "../design/asset";
import { commonSteps, isRevisionOf } from "./revisions";
import { keepOwnLesson, type OwnLesson, ownLessons, progressOf, recordProgress, recordVersion } from "./storage";

/** The first two are folders of the site, each with an `index.txt`. */
export type Shelf = "course" | "workshop" | "own";

export interface Entry extends OwnLesson {
  readonly shelf: Shelf;
  readonly lesson: Lesson;
  readonly faults: readonly Fault[];
  /** It is listed, but could not be downloaded. */
  readonly isMissing?: boolean;
}

interface Listing {
  readonly shelf: Shelf;
  readonly id: string;
  readonly file: string;
}

const entryOf = (shelf: Shelf, own: OwnLesson): Entry => ({ shelf, ...own, ...readLesson(own.source) });

/** The course is part of the release. The instructor's folder is beside it, and may change or be missing. */
async function download(shelf: Shelf, file: string): Promise<string | undefined> {
  const name = encodeURIComponent(file);
  const request = shelf === "course" ? fetch(asset(`course/${name}`)) : fetch(`lessons/${name}`, { cache: "no-cache" });
  const text = await request.then((response) => (response.ok ? response.text() : undefined)).catch(() => undefined);
  if (text !== undefined || shelf !== "course") return text;
  throw new Error("The lessons could not be downloaded. Check the connection and try again.");
}

async function listingsOn(shelf: Shelf): Promise<Listing[]> {
  const files = lessonFilesIn((await download(shelf, "index.txt")) ?? "");
  const taken = new Set(shelf === "workshop" ? (await listingsOn("course")).map(({ id }) => id) : []);
  return files.map((file) => {
    // A link to one of ours means the same on every site.
    let id = lessonIdOf(file);
    while (taken.has(id)) id = `workshop-${id}`;
    taken.add(id);
    return { shelf, id, file };
  });
}

async function fetchEntry({ shelf, id, file }: Listing): Promise<Entry> {
  const source = await download(shelf, file);
  return { ...entryOf(shelf, { id, source: source ?? "" }), isMissing: source === undefined };
}

export const ownEntries = (): Entry[] => ownLessons().map((own) => entryOf("own", own));

export const entriesOn = async (shelf: Shelf): Promise<Entry[]> =>
  shelf === "own" ? ownEntries() : Promise.all((await listingsOn(shelf)).map(fetchEntry));

export async function findEntry(id: string): Promise<Entry | undefined> {
  const own = ownLessons().find((candidate) => candidate.id === id);
  if (own) return entryOf("own", own);
  for (const shelf of ["course", "workshop"] as const) {
    const listing = (await listingsOn(shelf)).find((candidate) => candidate.id === id);
    if (listing) return fetchEntry(listing);
  }
  return undefined;
}

/** The lesson that follows on the same shelf. */
export async function entryAfter({ shelf, id }: Entry): Promise<Entry | undefined> {
  const listings = shelf === "own" ? [] : await listingsOn(shelf);
  const next = listings[listings.findIndex((listing) => listing.id === id) + 1];
  return next && fetchEntry(next);
}

/** They sort by age, and the tilde tells them from those of a site. */
export const newOwnId = (): string => `~${Date.now().toString(36)}${Math.floor(Math.random() * 36).toString(36)}`;

/** Keeps a lesson in this browser, unless that very text is there already. */
export function adopt(source: string, origin?: string): Entry {
  const known = ownLessons().find((own) => own.source === source);
  const own = { id: known?.id ?? newOwnId(), source, origin: origin ?? known?.origin };
  const entry = entryOf("own", own);
  if (!known) continueEarlierVersion(entry);
  keepOwnLesson(own);
  return entry;
}

/** The two then share their progress. The earlier one stays, since it may be the author's, or the better of the two. */
function continueEarlierVersion({ id, origin, lesson }: Entry): void {
  const earlier = ownEntries().findLast(
    (other) => (origin !== undefined && other.origin === origin) || isRevisionOf(other.lesson, lesson),
  );
  if (!earlier) return;
  recordVersion(id, earlier.id);
  const titled = new Set(earlier.lesson.steps.map((step) => step.id));
  for (const [before, after] of commonSteps(earlier.lesson, lesson)) {
    const { done, attempt } = progressOf(id, after.id);
    if (!titled.has(after.id) && !done && !attempt) recordProgress(id, after.id, progressOf(id, before.id));
  }
}
