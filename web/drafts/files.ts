import { count, messageOf } from "../design/format";
import { addSourceFile, isSourceFile } from "../origins/files";
import { narrowSide } from "../state/layout";
import { notify } from "../state/notices";
import { openFileText, openText } from "./navigation";

const reading = () => import("./reading");
const readText = async (file: File) => (await reading()).readText(file);

export const readFile = async (file: File) => (await reading()).readFile(file);

async function openSourceFile(file: File): Promise<void> {
  try {
    addSourceFile(file.name, await readText(file));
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
  await openText(dump.name, dump.read(readText));
  const leftOut = dump.others.filter((file) => !isSourceFile(file.name));
  const message = `Only the dump’s HLO was opened. That leaves out ${count(leftOut.length, "file")}.`;
  if (leftOut.length > 0) notify({ topic: "dump", severity: "note", message });
  return dump.others.filter((file) => isSourceFile(file.name));
}

/** Each becomes a draft, and the last stays open. Those of the user's own program are shown beside it. */
async function openFiles(all: readonly File[]): Promise<void> {
  const files = await openDump(all);
  for (const file of files) if (!isSourceFile(file.name)) await openFileText(readFile(file));
  for (const file of files) if (isSourceFile(file.name)) await openSourceFile(file);
}

/** A folder is among the files too, but only its entry can be looked into, and only while the drop lasts. */
export async function openDropped({ files, items }: DataTransfer): Promise<void> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  await openFiles([...files].filter((file) => !folders.some((folder) => folder?.name === file.name)));
  for (const folder of folders as FileSystemDirectoryEntry[]) {
    await openFileText(reading().then(({ modelIn }) => modelIn(folder).then(readFile)));
  }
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
