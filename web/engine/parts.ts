// The engine is downloaded in parts (scripts/lib/site-module.mjs). A call that needs one which its worker lacks fails
// at once, and is made again in a new worker when the part is here. The page keeps the parts, so they outlive workers.
import { asset } from "../design/asset";

/** A development build has only the whole code. */
declare const HAS_STARTING_MODULES: boolean;

export interface Parts {
  readonly code: WebAssembly.Module;
  /** False for a module to start on, in which the functions that a first graph seldom needs are traps. */
  readonly isWhole: boolean;
  /** Op tables, by name. */
  readonly tables: ReadonlyMap<string, string>;
}

const modules = new Map<string, Promise<WebAssembly.Module>>();
const tables = new Map<string, string>();
let wantsWhole = !HAS_STARTING_MODULES;
/** A link brings a text of its own. */
const STARTING_MODULE = location.hash === "" ? "irpad.opening.wasm" : "irpad.common.wasm";

function compile(isWhole: boolean): Promise<WebAssembly.Module> {
  const file = isWhole ? "irpad.wasm" : STARTING_MODULE;
  const module = modules.get(file) ?? WebAssembly.compileStreaming(fetch(asset(file)));
  modules.set(file, module);
  module.catch(() => modules.delete(file));
  return module;
}

async function downloadTable(name: string): Promise<void> {
  const text = await (await fetch(asset(`${name}.table.txt`))).text();
  if (!text.startsWith(`#table ${name}\n`)) throw new Error("the host sent something else");
  tables.set(name, text);
}

/** What the next worker starts with. */
export async function currentParts(): Promise<Parts> {
  const isWhole = wantsWhole;
  return { code: await compile(isWhole), isWhole, tables: new Map(tables) };
}

export async function downloadWholeCode(): Promise<void> {
  await compile(true);
  wantsWhole = true;
}

/** Undefined unless a part that a worker did not have may explain its `error`. */
export function downloadMissingPart(error: unknown, had: Parts): Promise<void> | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.name === "MissingTable" && !had.tables.has(error.message)) return downloadTable(error.message);
  return error.name === "RuntimeError" && !had.isWhole ? downloadWholeCode() : undefined;
}
