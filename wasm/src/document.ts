import { type Document as Handle, type Module, openDocument } from "./module.ts";
import { toDiagnostic, toOperation } from "./records.ts";
import type { Diagnostic, Document, Operation, PrintOptions } from "./types.ts";

export class EngineDocument implements Document {
  #handle: Handle | undefined;

  constructor(module: Module, text: string) {
    if (typeof text !== "string") throw new TypeError("open() takes the IR as a string");
    this.#handle = openDocument(module, text);
  }

  get #live(): Handle {
    if (!this.#handle) throw new Error("the document has been disposed");
    return this.#handle;
  }

  diagnostics(): Diagnostic[] {
    return this.#live.diagnostics().map(toDiagnostic);
  }

  print({ generic = false, locations = false }: PrintOptions = {}): string {
    return this.#live.print({ generic, locations });
  }

  operations(): Operation[] {
    return this.#live.operations().map(toOperation);
  }

  dispose(): void {
    this.#handle?.delete();
    this.#handle = undefined;
  }
}
