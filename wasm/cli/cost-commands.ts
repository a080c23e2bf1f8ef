// `irpad shardings` and `irpad diff`. Each returns its exit code.
import { compareCosts, costsOf, totalBytes } from "../src/costs.ts";
import { loadModule } from "../src/module.ts";
import { costsAsData, costsAsText, surveyCosts } from "./costs.ts";
import { programOf } from "./documents.ts";
import { type ReadFlags, readFile } from "./files.ts";
import { EXIT_ERRORS, readIrdl, UsageError } from "./input.ts";
import { plural, safeLine, safeText } from "./terminal.ts";

export async function shardings(path: string, options: ReadFlags & { json?: boolean; maxBytes?: number }) {
  const module = await loadModule();
  const file = await readFile(module, path, await readIrdl(options.irdl, [path]));
  let status = 0;
  for (const document of programOf(module, file, options)) {
    const survey = surveyCosts(module, document);
    console.log(options.json ? safeText(JSON.stringify(costsAsData(survey), null, 2)) : costsAsText(survey));
    if (document.summary().errors > 0) status = EXIT_ERRORS;
    if (options.maxBytes === undefined) break;

    const { exchanges, omissions } = survey.communication;
    const total = totalBytes(exchanges);
    const budget = `the budget of ${plural(options.maxBytes, "byte")}`;
    // What was not counted may be any size, so it must not pass for being within the budget.
    const verdict =
      total > options.maxBytes
        ? `its collectives come to ${plural(total, "byte")} on each device, which is over ${budget}`
        : omissions.length > 0 && `not all is counted, so it cannot be held to ${budget}`;
    if (verdict) console.error(safeLine(`${file.name}: ${verdict}`));
    if (verdict) status = EXIT_ERRORS;
  }
  return status;
}

export async function diff(earlier: string, later: string, options: ReadFlags & { summary?: boolean }) {
  if (earlier === "-" && later === "-") throw new UsageError("standard input cannot be both programs");
  const module = await loadModule();
  const irdl = await readIrdl(options.irdl, [earlier, later]);
  const [first, second] = [await readFile(module, earlier, irdl), await readFile(module, later, irdl)];
  let status = 0;
  for (const before of programOf(module, first, options)) {
    for (const after of programOf(module, second, options)) {
      if (before.summary().errors + after.summary().errors > 0) status = EXIT_ERRORS;
      for (const line of compareCosts(costsOf(module, before), costsOf(module, after))) console.log(safeLine(line));
      if (before.summary().syntax !== after.summary().syntax) {
        console.log("The two are in different syntaxes, so their ops are not compared.");
        continue;
      }
      const { added, changed, removed, moved } = module.findChanges(before, after).counts;
      console.log(`Ops: ${added} added, ${changed} changed, ${removed} removed, ${moved} moved.`);
      if (options.summary) continue;
      const { text, signs } = module.diffTexts(before, after);
      for (const [index, line] of text.split(/\r?\n/).entries()) {
        if (signs[index] === "+" || signs[index] === "-") console.log(safeText(`${signs[index]} ${line}`));
      }
    }
  }
  return status;
}
