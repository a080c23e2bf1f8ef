// The files of the setting `irdl`, as the one text that the engine takes.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TextDocument } from "vscode-languageserver-textdocument";
import { DecodingError, decodeText } from "../src/decoding.ts";

export interface DialectFile {
  readonly text: TextDocument;
  /** Where it begins in the joint text. */
  readonly start: number;
}

export interface Dialects {
  readonly files: readonly DialectFile[];
  readonly irdl: string;
  /** A sentence for each file that cannot be read. */
  readonly faults: readonly string[];
}

export const NO_DIALECTS: Dialects = { files: [], irdl: "", faults: [] };

/** Two editors may spell one file's address differently. Undefined for a text that is no file. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** The setting is a path or a list of them. */
export function pathsIn(setting: unknown, folder: string): string[] {
  const paths = [setting].flat().filter((path): path is string => typeof path === "string" && path !== "");
  return [...new Set(paths.map((path) => resolve(folder, path)))];
}

/** A file that the editor has open counts as it is there, saved or not. */
export function readDialects(paths: readonly string[], open: readonly TextDocument[]): Dialects {
  const files: DialectFile[] = [];
  const faults: string[] = [];
  let irdl = "";
  for (const path of paths) {
    try {
      const held = open.find(({ uri }) => pathOf(uri) === path);
      const content = held?.getText() ?? decodeText(readFileSync(path));
      files.push({
        text: TextDocument.create(held?.uri ?? pathToFileURL(path).href, "mlir", 0, content),
        start: irdl.length,
      });
      irdl += `${content}\n`;
    } catch (error) {
      const { message } = error as Error;
      faults.push(error instanceof DecodingError ? `${path} ${message}` : `The IRDL file cannot be read: ${message}`);
    }
  }
  return { files, irdl, faults };
}

export const fileAt = ({ files }: Dialects, offset: number): DialectFile | undefined =>
  files.findLast(({ start }) => start <= offset);
