// What the core knows of TensorFlow's data types and ops, put in a file's terms.
import type { Module, TfDataType, TfSignature } from "../../module.ts";
import type { Notes } from "../notes.ts";
import { DATA_TYPES, REFERENCE, type Shape } from "./schema.ts";

/** The type of a value of which not even the data type is known. */
export const OPAQUE = "!tf_type.tensor";

export class Registry {
  /** By the registry's name, and by either spelling. */
  readonly #dataTypes = new Map<string, TfDataType>();
  readonly #signatures = new Map<string, TfSignature | undefined>();

  constructor(
    private readonly module: Module,
    private readonly notes: Notes,
  ) {
    for (const type of module.listTfDataTypes()) {
      for (const key of [type.name, type.spelling, type.reference]) this.#dataTypes.set(key, type);
    }
    // If the page has yet to download the op table, this ends the call before the file has been read in vain.
    this.findSignature("NoSuchOp");
  }

  findDataType(nameOrSpelling: string): TfDataType | undefined {
    return this.#dataTypes.get(nameOrSpelling);
  }

  /** `none` for a number that stands for no data type. */
  spell(number: number): string {
    const isReference = number > REFERENCE;
    const type = this.findDataType(DATA_TYPES[isReference ? number - REFERENCE : number] ?? "");
    if (type) return isReference ? type.reference : type.spelling;
    if (number !== 0) {
      this.notes.fault(
        () => `The file has the data type ${number}, which is newer than irpad. It is written as “none”.`,
      );
    }
    return "none";
  }

  tensorType(number: number, shape: Shape | undefined): string {
    const sizes = shape?.unknownRank ? ["*"] : (shape?.dim ?? []).map(({ size }) => (size < 0 ? "?" : size));
    const element = this.spell(number);
    return element === "none" ? OPAQUE : `tensor<${[...sizes, element].join("x")}>`;
  }

  findSignature(op: string): TfSignature | undefined {
    if (!this.#signatures.has(op)) this.#signatures.set(op, this.module.findTfSignature(op));
    return this.#signatures.get(op);
  }
}
