// The instructor's folder, as `irpad serve --lessons` shows it: the lessons directly in it, and an index of them.
import { constants } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { DecodingError, decodeText } from "../src/decoding.ts";
import { isLesson, isLessonFile } from "../src/lesson/listing.ts";
import { safeLine } from "../src/plain-text.ts";

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isFile() && isLessonFile(entry.name)).map(({ name }) => name);
}

/** Nothing for other Markdown, such as the instructor's notes. */
async function readIfLesson(folder: string, name: string): Promise<string | undefined> {
  const flag = constants.O_RDONLY | constants.O_NOFOLLOW;
  try {
    const text = decodeText(await readFile(join(folder, name), { flag }));
    return isLesson(name, text) ? text : undefined;
  } catch (error) {
    if (error instanceof DecodingError && isLesson(name, error.start)) {
      console.error(safeLine(`irpad: ${join(folder, name)} ${error.message}`));
    }
    return undefined;
  }
}

export async function listLessons(folder: string): Promise<string[]> {
  const names = (await filesIn(folder)).sort(inOrder);
  const texts = await Promise.all(names.map((name) => readIfLesson(folder, name)));
  return names.filter((_, at) => texts[at] !== undefined);
}

/** `name` comes from a request, so it is only ever compared with those that the folder lists. */
export async function workshopFile(folder: string, name: string): Promise<string | undefined> {
  if (name === "index.txt") return (await listLessons(folder)).map((file) => `${file}\n`).join("");
  return (await filesIn(folder)).includes(name) ? readIfLesson(folder, name) : undefined;
}
