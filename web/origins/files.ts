// The program that the IR was compiled from. Its files are in this tab's memory alone: no draft has them, and no link
// or saved file unless the user asks.
import { batch, signal } from "@preact/signals";
import type { SourceLine } from "../../wasm/src/module";
import { source } from "../state/store";

export interface SourceFile {
  readonly name: string;
  readonly text: string;
  /** With a link or an example; from the user, for this text; or from the user, for an earlier one. */
  readonly came: "with text" | "now" | "earlier";
}

export const sourceFiles = signal<readonly SourceFile[]>([]);
export const sharesSourceFiles = signal(false);

/** The line whose ops are lit up. */
export const chosenLine = signal<SourceLine | undefined>(undefined);

export const isSourceFile = (name: string): boolean => /\.py$/i.test(name);

/** It takes the place of one of the same name. */
export function addSourceFile(name: string, text: string): void {
  batch(() => {
    sourceFiles.value = [{ name, text, came: "now" }, ...sourceFiles.peek().filter((file) => file.name !== name)];
    sharesSourceFiles.value = false;
  });
}

/** The next dump of the user's program keeps their files. Someone else's `train.py` is not theirs. */
export function carrySourceFilesTo(ir: string): void {
  const kept = sourceFiles.peek().filter(({ name, came }) => came !== "with text" && ir.includes(`${name}"`));
  batch(() => {
    sourceFiles.value = kept.map((file) => ({ ...file, came: "earlier" }));
    sharesSourceFiles.value = false;
    chosenLine.value = undefined;
  });
}

export function storedSourceFiles(): unknown {
  const files = sharesSourceFiles.peek() ? sourceFiles.peek() : [];
  return files.length > 0 ? files.map(({ name, text }) => ({ name, text })) : undefined;
}

/** When a text is opened. Files that came in a link stay in the next one, unless they are the user's own. */
export function restoreSourceFiles(stored: unknown): void {
  carrySourceFilesTo(sourceFiles.peek().length > 0 ? source.peek().text.toString() : "");
  if (!Array.isArray(stored)) return;
  sourceFiles.value = stored
    .filter((file) => typeof file?.name === "string" && typeof file.text === "string")
    .map(({ name, text, own }) => ({ name, text, came: own === true ? "now" : "with text" }));
  sharesSourceFiles.value = sourceFiles.peek().every(({ came }) => came === "with text");
}
