import { MAX_DOCUMENT_BYTES, MAX_LOG_BYTES } from "../../wasm/src/limits";
import { count, formatBytes, messageOf } from "../design/format";
import { query } from "../engine/client";
import { addSourceFile, isSourceFile } from "../origins/files";
import { narrowSide } from "../state/layout";
import { notify } from "../state/notices";
import { openText } from "./navigation";
import { textOf } from "./text-of";

async function bytesOf(file: File, most?: number): Promise<Uint8Array> {
  const buffer = await (most ? file.slice(0, most) : file).arrayBuffer().catch(() => {
    throw new Error(`“${file.name}” could not be read as a file.`);
  });
  return new Uint8Array(buffer);
}

async function checkSize(file: File): Promise<void> {
  if (file.size <= MAX_DOCUMENT_BYTES) return;
  const startsLog = async (bytes: number) =>
    (await query("isLog", [await textOf(file.name, await bytesOf(file, bytes), true)]))?.value;
  // Nearly every log shows what it is at once.
  const isLog = (await startsLog(1 << 20)) || (await startsLog(MAX_DOCUMENT_BYTES));
  if (isLog && file.size <= MAX_LOG_BYTES) return;
  const limit = isLog ? "256 MB for a log" : "64 MB for a document";
  throw new Error(`“${file.name}” is ${formatBytes(file.size)}, over the limit of ${limit}.`);
}

export async function readFile(file: File): Promise<string> {
  await checkSize(file);
  return textOf(file.name, await bytesOf(file));
}

async function openSourceFile(file: File): Promise<void> {
  try {
    addSourceFile(file.name, await readFile(file));
    narrowSide.value = "text";
  } catch (error) {
    notify({ topic: "open", severity: "error", message: messageOf(error) });
  }
}

const isOfDump = (file: File) => /module_\d+\./.test(file.name);

/** Opens the files of one of XLA's dumps as one log, and gives the files that are left. */
async function openDump(files: readonly File[]): Promise<readonly File[]> {
  const dump = files.some(isOfDump) ? (await import("./dump-folder")).findDumpFolder(files) : undefined;
  if (!dump) return files;
  await openText(dump.name, dump.read(readFile));
  const leftOut = dump.others.filter((file) => !isSourceFile(file.name));
  const message = `Only the dump’s HLO was opened. That leaves out ${count(leftOut.length, "file")}.`;
  if (leftOut.length > 0) notify({ topic: "dump", severity: "note", message });
  return dump.others.filter((file) => isSourceFile(file.name));
}

/** Each becomes a draft, and the last stays open. Those of the user's own program are shown beside it. */
export async function openFiles(all: readonly File[]): Promise<void> {
  const files = await openDump(all);
  for (const file of files) if (!isSourceFile(file.name)) await openText(file.name, readFile(file));
  for (const file of files) if (isSourceFile(file.name)) await openSourceFile(file);
}

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
picker.addEventListener("change", () => {
  openFiles([...(picker.files ?? [])]);
  picker.value = "";
});
document.body.append(picker);

export function chooseFile(): void {
  picker.click();
}
