// `irpad verify --fix`
import { randomUUID } from "node:crypto";
import { access, chmod, constants, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { decodeText, encodingOf } from "../src/decoding.ts";
import { applyEdits, type Engine, type TextEdit } from "../src/index.ts";
import { plural, safeLine } from "../src/plain-text.ts";
import { decodeStateFile } from "../src/state-file.ts";
import { partsOf, type ReadFlags } from "./files.ts";
import { type Input, reasonOf, UsageError } from "./input.ts";

/** A fault may hide the next one of its op, so the text is read again after its fixes. */
const MAX_ROUNDS = 50;

export const isStandardInput = (path: string): boolean => /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/0)$/.test(path);

/** The certain fixes that keep clear of each other, and a line that tells of each. */
function chooseFixes(engine: Engine, file: Input, flags: ReadFlags): { edits: TextEdit[]; told: string[] } {
  const chosen: TextEdit[][] = [];
  const told: string[] = [];
  let end = -1;
  for (const { diagnostics } of partsOf(engine, file, flags)) {
    const fixable = diagnostics.filter(({ fixes, source }) => !source && fixes[0]?.certain);
    // Errors go first: what follows one may be read out of its context, and only seem to need a fix.
    const errors = fixable.filter(({ severity }) => severity === "error");
    for (const { fixes, line, column, code } of errors.length > 0 ? errors : fixable) {
      const [fix] = fixes;
      const [first, last] = [fix?.edits[0], fix?.edits.at(-1)];
      if (!fix || !first || !last || first.from < end) continue;
      end = last.to;
      chosen.push(fix.edits);
      told.push(`${file.name}:${line}:${column}: fixed: ${fix.title} [${code}]`);
    }
  }
  const lineBreak = /\r?\n/.exec(file.text)?.[0] ?? "\n";
  return { edits: chosen.flat().map((edit) => ({ ...edit, insert: edit.insert.replace(/\r?\n/g, lineBreak) })), told };
}

/** With the encoding and the byte order mark of `model`. */
function encodeLike(model: Buffer, text: string): Buffer {
  const encoding = encodingOf(model);
  if (encoding === "UTF-8") return Buffer.from(model.toString("utf8", 0, 3) === "\ufeff" ? `\ufeff${text}` : text);
  const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
  return encoding === "UTF-16BE" ? bytes.swap16() : bytes;
}

function withStateText(content: string, text: string): string {
  const json = `${JSON.stringify({ ...JSON.parse(content), text }, null, 2)}\n`;
  return content.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json;
}

/** The file is whole at every moment: the old one, or the new. A link stays a link. */
async function rewrite(file: Input, text: string): Promise<void> {
  const path = await realpath(file.name);
  const status = await stat(path);
  if (!status.isFile()) throw new Error("it is no regular file");
  await access(path, constants.W_OK);
  const bytes = await readFile(path);
  const content = decodeText(bytes);
  if ((decodeStateFile(content)?.text ?? content) !== file.text) throw new Error("it has changed since it was read");
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    const mended = encodeLike(bytes, file.state ? withStateText(content, text) : text);
    await writeFile(draft, mended, { flag: "wx", mode: status.mode, flush: true });
    await chmod(draft, status.mode);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Applies the fixes that are certain, says which, and gives the file as it is then. */
export async function fixFile(engine: Engine, file: Input, flags: ReadFlags): Promise<Input> {
  if (file.isModel) {
    console.error(safeLine(`${file.name}: note: this is a model, which --fix leaves as it is`));
    return file;
  }
  let fixed = file;
  const applied: string[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { edits, told } = chooseFixes(engine, fixed, flags);
    if (edits.length === 0) break;
    fixed = { ...file, text: applyEdits(fixed.text, edits) };
    for (const line of told) applied.push(line);
  }
  if (applied.length === 0) return file;
  await rewrite(file, fixed.text).catch((error: unknown) => {
    throw new UsageError(`cannot fix ${file.name}: ${reasonOf(error)}`);
  });
  for (const line of [...applied, `${file.name}: ${plural(applied.length, "fault")} fixed`])
    console.error(safeLine(line));
  return fixed;
}
