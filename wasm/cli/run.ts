// `irpad run`
import { toEvaluation, toRequest } from "../src/evaluation.ts";
import { type EvaluationRecord, loadModule } from "../src/module.ts";
import type { Evaluation } from "../src/types.ts";
import { programOf, report } from "./documents.ts";
import { type ReadFlags, readFile } from "./files.ts";
import { EXIT_ERRORS, readIrdl } from "./input.ts";
import { safeLine, safeText } from "./terminal.ts";

interface RunOptions extends ReadFlags {
  entry?: string;
  arg?: string[];
  maxSteps?: number;
  json?: boolean;
}

/** JSON has no place for these numbers, so they are strings. */
function asJson(evaluation: Evaluation): string {
  const isOdd = (value: unknown) => typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return JSON.stringify(evaluation, (_, value: unknown) => (isOdd(value) ? String(value) : value));
}

function asLines({ results, arguments: buffers }: EvaluationRecord): string[] {
  return [
    ...results.map(({ text, type }) => `${text} : ${type}`),
    ...buffers.flatMap((buffer, index) => (buffer ? [`argument ${index} holds ${buffer.text} : ${buffer.type}`] : [])),
  ];
}

export async function run(path: string, options: RunOptions): Promise<number> {
  const module = await loadModule();
  const file = await readFile(module, path, await readIrdl(options.irdl, [path]));
  let status = EXIT_ERRORS;
  for (const document of programOf(module, file, options)) {
    // Those have been reported.
    if (document.summary().errors > 0 && !options.json) break;
    // A saved state has its function and its arguments with it.
    const saved = options.entry === undefined ? file.state : undefined;
    const name = options.entry?.replace(/^@/, "") ?? (typeof saved?.entry === "string" ? saved.entry : undefined);
    const entry = module.listEntries(document).find((one) => (name === undefined ? one.isDefault : one.name === name));
    const savedArgs: unknown[] = Array.isArray(saved?.args) ? saved.args : [];
    const args = options.arg ?? entry?.parameters.map(({ sample }, index) => String(savedArgs[index] || sample)) ?? [];
    if (entry && (!options.arg || name === undefined))
      console.error(safeLine(`note: this runs @${entry.name}(${args.join(", ")})`));

    const record = module.evaluate(document, toRequest({ entry: name ?? "", args, maxSteps: options.maxSteps }));
    if (record.devices > 1)
      console.error(`note: it ran on ${record.devices} devices, and each result has a row for each`);
    if (options.json) console.log(safeText(asJson(toEvaluation(record))));
    else {
      report(file, record.diagnostics, process.stderr);
      for (const line of asLines(record)) console.log(safeLine(line));
    }
    if (record.diagnostics.length === 0) status = 0;
  }
  return status;
}
