// The engine is downloaded in parts (scripts/lib/site-module.mjs). A call that needs one which its worker lacks fails
// at once, and is made again in a new worker when the part is here. The page keeps the parts, so they outlive workers.
import { asset } from "../design/asset";
import { source } from "../state/store";
import { bestMatch, SAMPLE_LENGTH } from "./vocabulary";

/** By name, each with the words of the texts that it was made for. A development build has none. */
declare const STARTING_MODULES: Record<string, string[]>;

export interface Parts {
  readonly code: WebAssembly.Module;
  /** False for a module to start on, in which the functions that a first graph seldom needs are traps. */
  readonly isWhole: boolean;
  /** Op tables, by name. */
  readonly tables: ReadonlyMap<string, string>;
}

const modules = new Map<string, Promise<WebAssembly.Module>>();
const tables = new Map<string, string>();
const WHOLE = "irpad.wasm";
let hasWhole = false;
let startingFile: string | undefined;

/** False if a link brings a text, which then decides what to download first. */
export const startsWithoutLink = location.hash === "";

function chooseStartingFile(): string {
  const { opening, ...others } = STARTING_MODULES;
  if (opening && startsWithoutLink) return "irpad.opening.wasm";
  const { text, generation } = source.peek();
  // A question that comes before any text is about a file or a log, which no starting module was made for.
  return opening && generation > 0 ? `irpad.${bestMatch(others, text.sliceString(0, SAMPLE_LENGTH))}.wasm` : WHOLE;
}

function compile(file: string): Promise<WebAssembly.Module> {
  const module = modules.get(file) ?? WebAssembly.compileStreaming(fetch(asset(file)));
  modules.set(file, module);
  module.catch(() => modules.delete(file));
  return module;
}

async function downloadTable(name: string): Promise<void> {
  if (tables.has(name)) return;
  const text = await (await fetch(asset(`${name}.table.txt`))).text();
  if (!text.startsWith(`#table ${name}\n`)) throw new Error("the host sent something else");
  tables.set(name, text);
}

/** What the next worker starts with. */
export async function currentParts(): Promise<Parts> {
  startingFile ??= chooseStartingFile();
  const file = hasWhole ? WHOLE : startingFile;
  return { code: await compile(file), isWhole: file === WHOLE, tables: new Map(tables) };
}

export async function downloadWholeCode(): Promise<void> {
  await compile(WHOLE);
  hasWhole = true;
}

/** Undefined unless a part that a worker did not have may explain its `error`. */
export function downloadMissingPart(error: unknown, had: Parts): Promise<void> | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.name === "MissingTable" && !had.tables.has(error.message)) return downloadTable(error.message);
  return error.name === "RuntimeError" && !had.isWhole ? downloadWholeCode() : undefined;
}
