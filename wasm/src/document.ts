import { toCollectives, toMemory } from "./costs.ts";
import { toEvaluation, toRequest } from "./evaluation.ts";
import { type DiagnosticRecord, type Document as Handle, type Module, runPasses } from "./module.ts";
import { faultOfPipeline } from "./pipeline-fault.ts";
import { toDiagnostic, toOperation } from "./records.ts";
import { askAboutSparseness, toComponents } from "./sparse.ts";
import type {
  Collective,
  Diagnostic,
  Document,
  EvaluateOptions,
  Evaluation,
  Memory,
  Operation,
  PrintOptions,
  ShardingReason,
  SparseComponents,
  TextEdit,
  ValueRef,
  ValueSharding,
} from "./types.ts";
import { askAbout } from "./values.ts";

export class EngineDocument implements Document {
  readonly #module: Module;
  /** Of the pipelines that led to this document. The core has them too, but with no place. */
  readonly #pipelineFaults: readonly DiagnosticRecord[];
  #handle: Handle | undefined;
  #opCount: number | undefined;

  constructor(module: Module, handle: Handle, pipelineFaults: readonly DiagnosticRecord[] = []) {
    this.#pipelineFaults = pipelineFaults;
    this.#module = module;
    this.#handle = handle;
  }

  get #live(): Handle {
    if (!this.#handle) throw new Error("the document has been disposed");
    return this.#handle;
  }

  diagnostics(): Diagnostic[] {
    const faults = this.#pipelineFaults;
    const others = this.#live.diagnostics().filter(({ message }) => !faults.some((fault) => fault.message === message));
    return [...faults.map(toDiagnostic), ...others.map(toDiagnostic)];
  }

  print({ generic = false, locations = false }: PrintOptions = {}): string {
    return this.#live.print({ generic, locations });
  }

  operations(): Operation[] {
    return this.#live.operations().map(toOperation);
  }

  run(pipeline: string): Document {
    if (typeof pipeline !== "string") throw new TypeError("run() takes the pipeline as a string");
    const faults = this.#pipelineFaults.concat(faultOfPipeline(this.#module, this.#live, pipeline) ?? []);
    return new EngineDocument(this.#module, runPasses(this.#live, pipeline), faults);
  }

  setAttribute(index: number, key: string, valueText: string | null): TextEdit[] {
    const handle = this.#live;
    if (typeof key !== "string" || (typeof valueText !== "string" && valueText !== null)) {
      throw new TypeError("setAttribute() takes the key as a string, and the value as a string of IR or null");
    }
    this.#checkIndex(index);
    const { edits, refusal } =
      valueText === null
        ? this.#module.removeAttribute(handle, index, key)
        : this.#module.setAttribute(handle, index, key, valueText);
    if (refusal) throw new Error(`cannot change the attribute ${JSON.stringify(key)}: ${refusal}`);
    return edits;
  }

  sharding(value: ValueRef): ValueSharding | null {
    const { axes, isInferred } = askAbout(value, (address) => this.#module.shardingOfValue(this.#live, address, false));
    return axes ? { axes, inferred: isInferred } : null;
  }

  explainSharding(value: ValueRef): ShardingReason[] {
    const { reasons } = askAbout(value, (address) => this.#module.shardingOfValue(this.#live, address, true));
    return reasons.map(({ sentence, steps }) => ({
      sentence,
      steps: steps.map(({ text, line }) => (line > 0 ? { text, line } : { text })),
    }));
  }

  isSparse(value: ValueRef): boolean {
    return askAboutSparseness(this.#module, this.#live, value).origin !== undefined;
  }

  hasSparseOperand(index: number): boolean {
    return this.#module.hasSparseOperand(this.#live, this.#checkIndex(index));
  }

  hasOnlySparseOperands(index: number): boolean {
    return this.#module.hasOnlySparseOperands(this.#live, this.#checkIndex(index));
  }

  sparseComponents(value: ValueRef): SparseComponents {
    return toComponents(askAboutSparseness(this.#module, this.#live, value));
  }

  communication(): Collective[] {
    return toCollectives(this.#module.surveyCommunication(this.#live));
  }

  memory(): Memory {
    return toMemory(this.#module.surveyMemory(this.#live, 0));
  }

  evaluate(options: EvaluateOptions = {}): Evaluation {
    return toEvaluation(this.#module.evaluate(this.#live, toRequest(options)));
  }

  #checkIndex(index: number): number {
    this.#opCount ??= this.#live.summary().operations;
    if (Number.isInteger(index) && index >= 0 && index < this.#opCount) return index;
    throw new RangeError(`${index} is no index into operations()`);
  }

  dispose(): void {
    this.#handle?.delete();
    this.#handle = undefined;
  }
}
