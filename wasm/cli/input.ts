import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { DecodingError, decodeText } from "../src/decoding.ts";
import { MAX_DOCUMENT_BYTES, MAX_LOG_BYTES } from "../src/limits.ts";
import type { LinkState } from "../src/link.ts";
import type { NoteRecord } from "../src/module.ts";
import { decodeStateFile, StateFileError } from "../src/state-file.ts";
import type { OpenOptions } from "../src/types.ts";

export const EXIT_ERRORS = 1;
export const EXIT_USAGE = 2;

/** A fault of the command line or of the system around it, as opposed to a fault of the IR. */
export class UsageError extends Error {}

export interface Input {
  /** What messages call it. */
  name: string;
  text: string;
  /** What defines dialects for it: the file of `--irdl`, or part of a saved state. */
  irdl?: Input | undefined;
  /** All that a file saved from the page holds. */
  state?: LinkState;
}

/** The file that a diagnostic or a note points into. */
export const fileOf = (input: Input, { source }: Pick<NoteRecord, "source">): Input =>
  (source === "irdl" && input.irdl) || input;

/** "no such file or directory", without the call and the path that Node adds. */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** A saved state is read as the page read it. */
export function openOptionsOf({ state, irdl }: Input): OpenOptions {
  const syntax = state?.syntax;
  return {
    syntax: syntax === "mlir" || syntax === "pir" || syntax === "hlo" ? syntax : "auto",
    irdl: irdl?.text ?? "",
  };
}

function inputOf(name: string, content: string): Input {
  try {
    const state = decodeStateFile(content);
    if (!state) return { name, text: content };
    const irdl = typeof state.irdl === "string" ? { name: `${name} (dialects)`, text: state.irdl } : undefined;
    return { name, text: state.text, irdl, state };
  } catch (error) {
    throw error instanceof StateFileError ? new UsageError(`${name} ${error.message}`) : error;
  }
}

/** What the core can tell from the start of a text. */
interface Recogniser {
  isLog(start: string): boolean;
  isOtherFormat(start: string): boolean;
}

/** UTF-16 may take twice the bytes, and its mark. More than this is too much for a document in any encoding. */
const MAX_DOCUMENT_FILE_BYTES = 2 * MAX_DOCUMENT_BYTES + 4;

/** It stops just past what a document may hold, which is enough for the core to refuse it, unless that starts a log. */
async function readText(path: string, name: string, recogniser: Recogniser | undefined): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  let limit = MAX_DOCUMENT_FILE_BYTES;
  const text = () => decodeText(Buffer.concat(chunks), size > limit);
  for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit && limit < MAX_LOG_BYTES && recogniser?.isLog(text())) limit = MAX_LOG_BYTES;
    if (size > limit) break;
  }
  if (size > MAX_LOG_BYTES) throw new UsageError(`${name} is over the limit of 256 MB for a log`);
  return text();
}

/** `-` is standard input. */
export async function readInput(path: string, recogniser?: Recogniser): Promise<Input> {
  const name = path === "-" ? "<stdin>" : path;
  const text = await readText(path, name, recogniser).catch((error: unknown) => {
    if (error instanceof UsageError) throw error;
    if (!(error instanceof DecodingError)) throw new UsageError(`cannot read ${name}: ${reasonOf(error)}`);
    // Its one diagnostic names the format, which is more use than the place of a byte.
    if (recogniser?.isOtherFormat(error.start)) return error.start;
    throw new UsageError(`${name} ${error.message}`);
  });
  return inputOf(name, text);
}

/** Reads the file of `--irdl`, if one was given, for the IR in `paths`. */
export async function readIrdl(path: string | undefined, paths: string[]): Promise<Input | undefined> {
  if (path === "-" && paths.includes("-")) throw new UsageError("standard input cannot be both the IR and --irdl");
  return path === undefined ? undefined : readInput(path);
}
