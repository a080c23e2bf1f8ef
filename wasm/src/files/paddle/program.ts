// Paddle 3's saved program, `inference.json`, as `print(program)` shows it.
import { DecodingError } from "../../decoding.ts";
import { inQuotes, Lines, type Notes } from "../notes.ts";
import { type Fields, fieldsOf, integerOf, listOf, Malformed, parseJson, stringOf } from "./json.ts";
import { KindWriter, NULL_TYPE, UNKNOWN_ATTRIBUTE } from "./kinds.ts";

const NEWEST_VERSION = 4;
const MAX_DEPTH = 64;
const NULL_VALUE = { name: "<<NULL VALUE>>", type: NULL_TYPE };

/** By their numbers. */
const DIALECTS = ["builtin", "pd_op", "cf", "custom_op", "dist_op"];

/** Paddle prints neither. */
const UNPRINTED_KEYS = ["op_callstack", "sym_shape_str"];

/** A parameter has its attributes by position. */
const PARAMETER_KEYS = {
  A: ["is_distributed", "is_parameter", "need_clip", "parameter_name"],
  OA: ["persistable", "stop_gradient", "trainable"],
};

interface Value {
  readonly name: string;
  readonly type: string;
}

const namesOf = (values: Value[]) => values.map(({ name }) => name).join(", ");
const typesOf = (values: Value[]) => values.map(({ type }) => type).join(", ");

class ProgramWriter {
  readonly lines = new Lines();
  readonly #kinds: KindWriter;
  /** By the file's ids. */
  readonly #values = new Map<string, Value>();
  readonly #counts = { results: 0, arguments: 0 };

  constructor(private readonly notes: Notes) {
    this.#kinds = new KindWriter(notes);
  }

  writeBlock(block: Fields, depth: number): void {
    const indent = "    ".repeat(depth);
    this.#attempt("a block", () => {
      const keywords = listOf(block.kwargs).map(fieldsOf);
      if (keywords.length > 0) this.lines.add(`${indent}^kw:`);
      for (const { "#": id, TT: type, key } of keywords) {
        this.lines.add(`${indent}    ${this.#define(id, type, `%kwarg_${this.#kinds.word(key)}`).name}`);
      }
      for (const op of listOf(block.ops)) this.#attempt("an op", () => this.#writeOp(fieldsOf(op), depth));
    });
  }

  #attempt<Result>(what: string, write: () => Result): Result | undefined {
    try {
      return write();
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      const place = `before the value %${this.#counts.results}`;
      this.notes.fault(() => `The file is damaged ${place}: in ${what}, ${error.message}. It is left out.`);
      return undefined;
    }
  }

  #define(id: unknown, type: unknown, name: string): Value {
    const value = { name, type: type === undefined ? NULL_TYPE : this.#kinds.type(type) };
    this.#values.set(integerOf(id), value);
    return value;
  }

  /** The core reports a value that has no definition. */
  #use(operand: unknown): Value {
    const id = integerOf(fieldsOf(operand)["%"]);
    if (id === "0") return NULL_VALUE;
    return this.#values.get(id) ?? { name: `%missing_${id.replace("-", "_")}`, type: NULL_TYPE };
  }

  #nameOf(tag: string): string {
    if (tag === "p") return "builtin.parameter";
    return this.#kinds.word(tag.replace(/^\d+(?=\.)/, (number) => DIALECTS[Number(number)] ?? `dialect${number}`));
  }

  #attributesOf(op: Fields): string {
    const entries = new Map<string, string>();
    for (const list of ["A", "OA", "DA", "QA"] as const) {
      const keys = op["#"] === "p" && (list === "A" || list === "OA") ? PARAMETER_KEYS[list] : [];
      for (const [index, item] of listOf(op[list]).entries()) {
        const key = keys[index];
        if (key) {
          entries.set(key, key === "parameter_name" ? this.#kinds.string(item) : this.#kinds.flag(item));
          continue;
        }
        const { N: name, AT: attribute } = fieldsOf(item);
        const word = this.#kinds.word(name);
        const write = () => this.#kinds.attribute(attribute);
        if (!UNPRINTED_KEYS.includes(word))
          entries.set(word, this.#attempt("an attribute", write) ?? UNKNOWN_ATTRIBUTE);
        else this.notes.remark(`The attribute ${inQuotes(word)} is left out, as when Paddle prints.`);
      }
    }
    const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
    return `{${sorted.map(([key, text]) => `${key}:${text}`).join(",")}}`;
  }

  /** All that may be malformed is looked at before the first line is written, so that brackets stay balanced. */
  #writeOp(op: Fields, depth: number): void {
    if (depth > MAX_DEPTH) throw new Malformed(`regions are nested more than ${MAX_DEPTH} deep`);
    const name = this.#nameOf(stringOf(op["#"]));
    const operands = listOf(op.I).map((operand) => this.#use(operand));
    const attributes = this.#attributesOf(op);
    const blocks = listOf(op.regions).flatMap((region): Fields[] => {
      const own = listOf(fieldsOf(region).blocks).map(fieldsOf);
      return own.length > 0 ? own : [{}];
    });
    const blockArguments = blocks.flatMap(({ args }) =>
      listOf(args)
        .map(fieldsOf)
        .map(({ "#": id, TT: type }) => this.#define(id, type, `%arg_${this.#counts.arguments++}`)),
    );
    const results = (op["#"] === "p" ? [op.O] : listOf(op.O))
      .map(fieldsOf)
      .map(({ "%": id, TT: type }) => this.#define(id, type, `%${this.#counts.results++}`));

    const indent = "    ".repeat(depth);
    const head = `${indent}(${namesOf(results)}) = "${name}"`;
    const call = `${head} (${namesOf(operands)}) ${attributes}`;
    let between = `${indent}} else {`;
    if (name === "pd_op.while" && blocks.length === 1) {
      this.lines.add(`${head} (cond=${namesOf(operands.slice(0, 1))}, inputs=${namesOf(operands.slice(1))}) {`);
      this.lines.add(`${indent}^${namesOf(blockArguments)}`);
    } else if ((name === "pd_op.if" && blocks.length === 2) || (name === "pd_op.pylayer" && blocks.length === 1)) {
      this.lines.add(`${call} -> ${typesOf(results)} {`);
    } else {
      this.lines.add(`${call} : (${typesOf(operands)}) -> ${typesOf(results)}`);
      if (blocks.length > 0) this.lines.add(`${indent}{`);
      between = `${indent}}\n${indent}{`;
    }
    for (const [index, block] of blocks.entries()) {
      this.writeBlock(block, depth + 1);
      this.lines.add(index < blocks.length - 1 ? between : `${indent}}`);
    }
  }
}

export function convertPaddle(bytes: Uint8Array, notes: Notes): string {
  const json = parseJson(bytes, notes);
  const writer = new ProgramWriter(notes);
  try {
    const { base_code: header = {}, program } = fieldsOf(json);
    const { version } = fieldsOf(header);
    if (typeof version === "number" && version > NEWEST_VERSION) {
      notes.remark(
        `The program is of version ${version}, which is newer than irpad. It was read as version ${NEWEST_VERSION}.`,
      );
    }
    for (const region of listOf(fieldsOf(program).regions)) {
      for (const block of listOf(fieldsOf(region).blocks)) {
        writer.lines.add("{");
        writer.writeBlock(fieldsOf(block), 1);
        writer.lines.add("}");
      }
    }
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    throw new DecodingError(`starts as a Paddle program, but has none: ${error.message}`);
  }
  return writer.lines.toString();
}
