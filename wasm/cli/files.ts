// A file as the documents that it holds: itself, or the steps of a log.
import { type DiagnosticRecord, type Document, type LogStep, type Module, runPasses } from "../src/module.ts";
import { faultOfPipeline } from "../src/pipeline-fault.ts";
import { openStep, withoutGaps } from "../src/steps.ts";
import type { OpenOptions } from "../src/types.ts";
import { type Input, openOptionsOf, readInput, UsageError } from "./input.ts";
import { plural } from "./terminal.ts";

export interface File extends Input {
  /** None unless it is a log. */
  readonly steps: readonly LogStep[];
}

export async function readFile(module: Module, path: string, irdl: Input | undefined): Promise<File> {
  const input = await readInput(path, module);
  return { ...input, irdl: irdl ?? input.irdl, steps: module.logSteps(input.text, false) };
}

/** The flags that say what of a file is read, and how. */
export interface ReadFlags extends Pick<OpenOptions, "syntax"> {
  /** A path. */
  irdl?: string;
  /** Counted from 1. Without it, all are chosen. */
  step?: number | undefined;
  passes?: string | undefined;
  strict?: boolean | undefined;
}

/** `--passes` cannot be read. The fault has its place in `pipeline`. */
export class PipelineError extends Error {
  constructor(
    readonly pipeline: string,
    readonly fault: DiagnosticRecord,
  ) {
    super(fault.message);
  }
}

export interface Part {
  readonly step: LogStep | undefined;
  readonly document: Document;
  readonly diagnostics: DiagnosticRecord[];
}

/** It takes the place of `document`. Which passes there are depends on the document's syntax. */
function afterPasses(module: Module, document: Document, pipeline: string): Document {
  try {
    const fault = faultOfPipeline(module, document, pipeline);
    if (fault) throw new PipelineError(pipeline, fault);
    return runPasses(document, pipeline);
  } finally {
    document.delete();
  }
}

/** One document lives at a time. The lines of each are those of the whole file. */
export function* partsOf(module: Module, file: File, flags: ReadFlags): Generator<Part> {
  const { step, passes, strict = false, syntax = "auto" } = flags;
  const options = { ...openOptionsOf(file), ...(syntax !== "auto" && { syntax }), strict };
  const steps = strict ? withoutGaps(file.steps, file.text) : file.steps;
  const all = steps.length > 0 ? steps : [undefined];
  if (step !== undefined && step > all.length) {
    throw new UsageError(`${file.name} has ${plural(all.length, "step")}, so there is no step ${step}`);
  }
  for (const [at, chosen] of (step === undefined ? all : [all[step - 1]]).entries()) {
    const opened = openStep(module, file.text, chosen, options);
    const document = passes ? afterPasses(module, opened, passes) : opened;
    try {
      // Every step would repeat what is wrong with the IRDL, and that its lines have prefixes.
      const isNews = ({ source, code }: DiagnosticRecord) => at === 0 || (source === "ir" && code !== "skipped-text");
      yield { step: chosen, document, diagnostics: document.diagnostics().filter(isNews) };
    } finally {
      document.delete();
    }
  }
}
