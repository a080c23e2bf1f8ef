// Paddle's types and attributes, from their JSON to what Paddle 3 prints. Each is `{"#": tag, "D": data}`.
import { inQuotes, type Notes } from "../notes.ts";
import { fieldsOf, integerOf, listOf, Malformed, stringOf } from "./json.ts";

export const NULL_TYPE = "<<NULL TYPE>>";
const NULL_ATTRIBUTE = "<#AttrNull>";
export const UNKNOWN_ATTRIBUTE = "<#AttrNotImplemented>";
const MAX_DEPTH = 64;

const PLAIN_TYPES = new Map([
  ..."i8 i16 i32 i64 index bf16 f16 f32 f64 c64 c128 f8e4m3fn f8e5m2 undefined"
    .split(" ")
    .map((name) => [`0.t_${name}`, name] as const),
  ["0.t_bool", "b"],
  ["0.t_ui8", "u8"],
  ["2.t_stack", "cf.stack"],
  ["2.t_inlet", "cf.inlet"],
  ["2.t_outlet", "cf.outlet"],
  ["NULL", NULL_TYPE],
]);

/** By their numbers. */
const PLACES = ["undefined", "cpu", "gpu", "gpu_pinned", "xpu", "", "", "ipu"];
const REDUCTIONS = ["SUM", "MAX", "MIN", "PRODUCT", "AVG", "ANY", "ALL"];
const NON_FINITE = new Map([
  ["NaN", "nan"],
  ["INF", "inf"],
  ["-INF", "-inf"],
]);

const integers = (data: unknown) => `[${listOf(data).map(integerOf).join(",")}]`;

function flag(data: unknown): string {
  if (typeof data === "boolean" || data === 0 || data === 1) return String(Boolean(data));
  throw new Malformed("a boolean is missing");
}

/** As a C++ stream writes it: with six digits, and no zeros at the end. */
function real(data: unknown): string {
  const named = typeof data === "string" && NON_FINITE.get(data);
  if (named) return named;
  const value = typeof data === "number" ? data : Number(integerOf(data));
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (Object.is(value, -0)) return "-0";
  const [digits, power] = value.toExponential(5).split("e").map(Number) as [number, number];
  if (power >= -4 && power < 6) return String(Number(value.toPrecision(6)));
  return `${digits}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

export class KindWriter {
  #depth = 0;

  constructor(private readonly notes: Notes) {}

  /** PIR has no quotes for the name of an op, a key or an enumerator. */
  word(data: unknown): string {
    const word = stringOf(data);
    const plain = word.replace(/[^\w.@]/g, "_") || "_";
    if (plain !== word) this.notes.remark("In names, each character that PIR cannot hold there is written as “_”.");
    return plain;
  }

  /** PIR escapes only the quote, so a line break, or a backslash at the end, could change what the text means. */
  string(data: unknown): string {
    const value = stringOf(data);
    const code = (character: string) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
    const plain = value.replace(/\p{Cc}|\\(?="|$)/gu, code);
    if (plain !== value) this.notes.remark("In strings, what PIR cannot hold is written by its code, such as \\x0a.");
    return `"${plain.replaceAll('"', '\\"')}"`;
  }

  type(json: unknown): string {
    return this.#nested(json, NULL_TYPE, (tag, data) => PLAIN_TYPES.get(tag) ?? this.#compoundType(tag, listOf(data)));
  }

  attribute(json: unknown): string {
    return this.#nested(json, UNKNOWN_ATTRIBUTE, (tag, data) => this.#attribute(tag, data));
  }

  flag(data: unknown): string {
    return `[${flag(data)}]`;
  }

  #nested(json: unknown, standIn: string, write: (tag: string, data: unknown) => string | undefined): string {
    const { "#": tag, D: data, VD: nonFinite } = fieldsOf(json);
    if (this.#depth >= MAX_DEPTH) throw new Malformed(`its attributes are nested more than ${MAX_DEPTH} deep`);
    this.#depth++;
    try {
      const text = write(stringOf(tag), data ?? nonFinite);
      if (text !== undefined) return text;
    } finally {
      this.#depth--;
    }
    this.notes.fault(
      () => `irpad does not know the kind ${inQuotes(stringOf(tag))}, and writes ${standIn} for it. It may be newer.`,
    );
    return standIn;
  }

  #shaped([element, sizes]: readonly unknown[]): string {
    return [...listOf(sizes).map(integerOf), this.type(element)].join("x");
  }

  #compoundType(tag: string, data: readonly unknown[]): string | undefined {
    switch (tag) {
      case "0.t_dtensor":
        return `tensor<${this.#shaped(data)}>`;
      case "0.t_vec":
        return `vec[${data.map((type) => this.type(type)).join(",")}]`;
      case "1.t_selected_rows":
        return `pd_op.selectedrows<${this.#shaped(data)}>`;
      case "1.t_sparse_coo_tensor":
        return `pd_op.sparsecootensor<${this.#shaped(data)}>`;
      case "1.t_sparse_csr_tensor":
        return "pd_op.";
      case "1.t_dense_tensor_array":
        return `pd_op.tensor_array<${this.type(data[0])}>`;
      case "4.t_dist_dtensor":
        return `pd_dist.tensor<${this.#shaped(listOf(fieldsOf(data[0]).D))}, ${this.attribute(data[1])}>`;
      default:
        return undefined;
    }
  }

  #attribute(tag: string, data: unknown): string | undefined {
    switch (tag) {
      case "NULL":
        return NULL_ATTRIBUTE;
      case "0.a_bool":
        return flag(data);
      case "0.a_i32":
      case "0.a_i64":
      case "0.a_index":
        return integerOf(data);
      case "0.a_f32":
      case "0.a_f64":
        return real(data);
      case "0.a_c64":
      case "0.a_c128":
        return `real:${real(listOf(data)[0])} imag:${real(listOf(data)[1])}`;
      case "0.a_str":
      case "0.a_tensorname":
        return this.string(data);
      case "0.a_type":
        return this.type(data);
      case "0.a_array":
        return `[${listOf(data)
          .map((element) => this.attribute(element))
          .join(",")}]`;
      case "1.a_intarray":
        return integers(data);
      case "1.a_dtype":
        return stringOf(data).startsWith("Undefined") ? "Undefined" : this.word(data);
      case "1.a_layout":
        return /^(Undefined|AnyLayout|ALL_LAYOUT)/.test(stringOf(data)) ? "Undefined(AnyLayout)" : this.word(data);
      case "1.a_scalar":
        return this.#scalar(listOf(data));
      case "1.a_place":
        return this.#place(listOf(data));
      case "4.a_process_mesh":
        return `mesh_${this.#mesh(data)}`;
      case "4.a_tensor_dist":
        return this.#tensorDist(listOf(data));
      case "4.a_op_dist":
        return this.#operationDist(listOf(data));
      default:
        return undefined;
    }
  }

  #scalar([dataType, value, imaginary]: readonly unknown[]): string {
    const name = stringOf(dataType);
    if (name === "bool") return flag(value);
    if (name.startsWith("complex"))
      return this.#attribute("0.a_c64", Array.isArray(value) ? value : [value, imaginary]) ?? "";
    return name.includes("int") ? integerOf(value) : real(value);
  }

  #place([kind, device, custom]: readonly unknown[]): string {
    const name = PLACES[Number(integerOf(kind))] || this.word(custom);
    return name === "cpu" || name === "gpu_pinned" ? `Place(${name})` : `Place(${name}:${integerOf(device)})`;
  }

  #mesh(data: unknown): string {
    const [shape, ids] = listOf(data);
    return `shape:${integers(shape)},process_ids:${integers(ids)}`;
  }

  #tensorDist([mesh, mapping, partials]: readonly unknown[]): string {
    const partial = listOf(partials).map((pair) => {
      const [axis, reduction] = listOf(pair).map(integerOf);
      return `partial(${axis},${REDUCTIONS[Number(reduction)]})`;
    });
    return `${this.attribute(mesh)},dims_mappings:${integers(mapping)}${partial.length > 0 ? `, ${partial.join(",")}` : ""}`;
  }

  #operationDist([mesh, operands, results, chunk]: readonly unknown[]): string {
    const entries = (noun: string, list: unknown) =>
      listOf(list).map((entry, index) => `,${noun}(${index}):{${this.attribute(entry)}}`);
    const values = [...entries("operand", operands), ...entries("result", results)].join("");
    return `{mesh:{${this.#mesh(fieldsOf(mesh).D)}}${values},chunk_id:${integerOf(chunk ?? -1)}}`;
  }
}
