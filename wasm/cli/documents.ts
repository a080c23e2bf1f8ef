// The commands that read IR. Each returns its exit code.

import { describeTotal } from "../src/costs.ts";
import { type DiagnosticRecord, type Document, type LogStep, loadModule, type Module } from "../src/module.ts";
import { toDiagnostic } from "../src/records.ts";
import { lastProgram, titleOf } from "../src/steps.ts";
import type { Diagnostic, PrintOptions } from "../src/types.ts";
import { findingsOf, type Tally } from "../src/verdict.ts";
import { meshesAsData, meshesAsText } from "./costs.ts";
import { faultAsText, reasonAsData, reasonAsText, surveyAsData, surveyAsText } from "./devices.ts";
import { unmetExpectations } from "./expectations.ts";
import { type File, partsOf, type ReadFlags, readFile } from "./files.ts";
import { EXIT_ERRORS, EXIT_USAGE, fileOf, type Input, readIrdl, UsageError } from "./input.ts";
import { renderDiagnostic } from "./render.ts";
import { painter, plural, safeLine, safeText } from "./terminal.ts";

export function report(input: Input, diagnostics: readonly DiagnosticRecord[], stream: NodeJS.WriteStream): void {
  const paint = painter(stream);
  stream.write(diagnostics.map((diagnostic) => renderDiagnostic(input, diagnostic, paint)).join(""));
}

const noTotals = () => ({ steps: 0, operations: 0, unverified: 0, errors: 0, warnings: 0 });
type Totals = ReturnType<typeof noTotals>;

function addStep(totals: Totals, tally: Tally): void {
  totals.steps++;
  for (const key of ["operations", "unverified", "errors", "warnings"] as const) totals[key] += tally[key];
}

interface VerifyOptions extends ReadFlags {
  json?: boolean;
  requireVerified?: boolean;
  verifyDiagnostics?: boolean;
  anyWording?: boolean;
}

/** Hands what it finds to `show`, and gives the totals. */
function verifyFile(module: Module, file: File, options: VerifyOptions, show: (found: DiagnosticRecord[]) => void) {
  const { anyWording = false, verifyDiagnostics = anyWording } = options;
  const totals = noTotals();
  for (const { step, document, diagnostics } of partsOf(module, file, options)) {
    const { from = 0, to, line = 1 } = step ?? {};
    const unmet =
      verifyDiagnostics && unmetExpectations({ text: file.text.slice(from, to), from, line }, diagnostics, anyWording);
    show(unmet || diagnostics);
    addStep(totals, { ...document.summary(), ...(unmet && { errors: unmet.length, warnings: 0 }) });
  }
  return totals;
}

/** On standard error, so that it stays out of printed IR and of JSON. */
function sumUp(input: Input, { steps = 1, ...tally }: Tally & { steps?: number }): void {
  const parts = [plural(tally.operations, "op"), ...findingsOf(tally, plural).map(({ text }) => text)];
  if (steps > 1) parts.unshift(plural(steps, "step"));
  console.error(`${safeLine(input.name)}: ${parts.join(", ")}`);
}

export async function verify(paths: string[], options: VerifyOptions): Promise<number> {
  const { json = false, requireVerified = false } = options;
  const irdl = await readIrdl(options.irdl, paths);
  const module = await loadModule();
  const found: ({ file: string } & Diagnostic)[] = [];
  let status = 0;
  for (const path of paths) {
    try {
      const file = await readFile(module, path, irdl);
      const totals = verifyFile(module, file, options, (records) => {
        if (!json) return report(file, records, process.stdout);
        for (const record of records) found.push({ file: fileOf(file, record).name, ...toDiagnostic(record) });
      });
      // In a script, silence means that all was checked and is clean.
      if (totals.unverified > 0 || (!json && process.stderr.isTTY)) sumUp(file, totals);
      if (totals.errors > 0 || (requireVerified && totals.unverified > 0)) status = Math.max(status, EXIT_ERRORS);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.error(`irpad: ${safeLine(error.message)}`);
      status = EXIT_USAGE;
    }
  }
  if (json) console.log(safeText(JSON.stringify(found, null, 2)));
  return status;
}

/** What keeps the printed steps apart, so that they open as steps again. */
function headingOf(step: LogStep, isFirst: boolean): string {
  if (step.kind === "case") return isFirst ? "" : "// -----\n";
  return `${isFirst ? "" : "\n"}// -----// IR Dump ${step.title} //----- //\n`;
}

export async function print(path: string, options: PrintOptions & ReadFlags & { mlir?: boolean }): Promise<number> {
  const { generic = false, locations = false, mlir = false } = options;
  const module = await loadModule();
  const file = await readFile(module, path, await readIrdl(options.irdl, [path]));
  const isSeveral = file.steps.length > 1 && options.step === undefined;
  const write = (text: string) => process.stdout.write(process.stdout.isTTY ? safeText(text) : text);
  let status = 0;
  const totals = noTotals();
  for (const { step, document, diagnostics } of partsOf(module, file, options)) {
    report(file, diagnostics, process.stderr);
    addStep(totals, document.summary());
    if (step && isSeveral) write(headingOf(step, step === file.steps[0]));
    // What could not be read would be missing, and `irpad print a > b` must not pass that off as the program.
    if (document.summary().errors > 0) status = EXIT_ERRORS;
    else
      write(
        (mlir && module.showAsMlir(document)) || module.printStep(document, { generic: generic || mlir, locations }),
      );
  }
  if (totals.unverified > 0) sumUp(file, totals);
  return status;
}

/** The one program of a file, which in a log is the last. What is wrong with it goes to standard error. */
export function* programOf(module: Module, file: File, flags: ReadFlags): Generator<Document> {
  const step = flags.step ?? lastProgram(file.steps) + 1;
  for (const { step: chosen, document, diagnostics } of partsOf(module, file, { ...flags, step })) {
    if (chosen && file.steps.length > 1) {
      console.error(safeLine(`note: this is step ${step} of ${file.steps.length}, ${titleOf(chosen)}`));
    }
    report(file, diagnostics, process.stderr);
    if (document.summary().unverified > 0) sumUp(file, document.summary());
    yield document;
  }
}

interface DevicesOptions extends ReadFlags {
  json?: boolean;
  place?: boolean;
  why?: string;
  devices?: string[];
  soft?: boolean;
  cpuOnly?: string[];
}

/** `--why` with a kind may match thousands of ops. */
const MAX_EXPLAINED = 20;

export async function devices(path: string, options: DevicesOptions): Promise<number> {
  const { json = false, why, devices = [], soft = false, cpuOnly = [] } = options;
  const place = Boolean(options.place || why !== undefined || soft || devices.length > 0 || cpuOnly.length > 0);
  const scenario = { place, devices, soft, cpuOnly };
  const show = (data: unknown, text: string) => console.log(json ? safeText(JSON.stringify(data, null, 2)) : text);
  const module = await loadModule();
  const input = await readFile(module, path, await readIrdl(options.irdl, [path]));
  let isRefused = false;
  for (const document of programOf(module, input, options)) {
    const survey = module.surveyDevices(document, scenario, document.summary().operations);
    if (place && !survey.isPlaced && why === undefined)
      throw new UsageError(`${input.name} has no op that a placer deals with`);
    const wrongOption = survey.faults.find(({ culprit }) => !culprit);
    if (wrongOption) throw new UsageError(wrongOption.message);
    for (const fault of survey.faults) console.error(faultAsText(input.name, fault));
    if (survey.faultCount > survey.faults.length) console.error(`${survey.faultCount} faults in all`);
    if (survey.isPlaced) console.error(`note: ${survey.placerCaveat}`);
    if (survey.omission) console.error(safeLine(`note: ${survey.omission}`));
    isRefused = survey.faultCount > 0 || document.summary().errors > 0;
    if (why === undefined) {
      const shardings = module.surveyShardings(document, "", 0);
      const isOnMesh = shardings.meshes.length > 0;
      const onMesh = isOnMesh && `${meshesAsText(shardings)}\n${describeTotal(module.surveyCommunication(document))}`;
      const { isFullyRead } = document.summary();
      const ofOps = (!isOnMesh || survey.devices.length > 0 || !isFullyRead) && surveyAsText(survey, isFullyRead);
      const data = { ...surveyAsData(survey), ...(isOnMesh && { meshes: meshesAsData(shardings) }) };
      show(data, [onMesh, ofOps].filter(Boolean).join("\n\n"));
      break;
    }

    const ops = module.findOps(document, why);
    const reasons = ops
      .slice(0, MAX_EXPLAINED)
      .flatMap(({ from }) => module.deviceReason(document, scenario, from) ?? []);
    if (reasons.length === 0)
      throw new UsageError(`"${why}" is not the name, value, line or kind of an op that is placed`);
    if (ops.length > MAX_EXPLAINED)
      console.error(`note: ${ops.length} ops match; these are the first ${MAX_EXPLAINED}`);
    show(reasons.map(reasonAsData), reasons.map((reason) => reasonAsText(input.name, reason)).join("\n\n"));
  }
  return isRefused ? EXIT_ERRORS : 0;
}
