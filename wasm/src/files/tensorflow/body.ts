// The nodes of a graph or of a function. A file joins them by name, and tfg by values, which need types.
import type { TfOutput, TfSignature } from "../../module.ts";
import { inQuotes, type Lines, type Notes } from "../notes.ts";
import type { AttributeWriter } from "./attributes.ts";
import { type Dictionary, quoted, writeDictionary } from "./literals.ts";
import { OPAQUE, type Registry } from "./registry.ts";
import type { Node } from "./schema.ts";

export interface Context {
  readonly registry: Registry;
  readonly attributes: AttributeWriter;
  /** Of the file's functions, and of the ops that it declares. */
  readonly declared: ReadonlyMap<string, TfSignature>;
  readonly lines: Lines;
  readonly notes: Notes;
}

export interface Value {
  readonly name: string;
  readonly type: string;
}

/** What an input can name: a node, or a function's argument. */
interface Source {
  readonly name: string;
  readonly control: string;
  readonly types: string[];
  /** Where each output starts among the results. */
  readonly starts: Map<string, number>;
  /** True if nothing says what results it has, so that it has those that are used. */
  readonly isOpen: boolean;
}

const CONTROL = "!tf_type.control";

/** More results than this are not believed. */
const MAX_RESULTS = 65_536;

/** The clauses of a node are attributes too, and one of the file's must not stand in for them. */
const CLAUSE_KEYS = ["_mlir_name", "_mlir_device"];

/** Stands in for a node or a result that is used and is not in the file. */
const MISSING = "_Missing";

export const unranked = (element: string): string => `tensor<*x${element}>`;

/** Undefined if the attributes that it depends on are missing or wrong. */
function typesOf(output: TfOutput, attributes: Dictionary, registry: Registry): string[] | undefined {
  const spell = (text: string) => {
    const type = registry.findDataType(text);
    if (!type) return OPAQUE;
    return unranked(output.isReference || text === type.reference ? type.reference : type.spelling);
  };
  const type = output.typeFrom ? (attributes.get(output.typeFrom) ?? "") : output.dataType;
  if (!output.lengthFrom) return [spell(type)];
  if (output.lengthFrom === output.typeFrom) {
    return type.startsWith("[") ? (type.match(/[^[\], ]+/g) ?? []).map(spell) : undefined;
  }
  const length = Number.parseInt(attributes.get(output.lengthFrom) ?? "", 10);
  return length >= 0 && length <= MAX_RESULTS ? Array(length).fill(spell(type)) : undefined;
}

/** In the generic form, where an op's name is a string like any other. */
function writeNode(node: Node, { name, control, types }: Source, attributes: Dictionary, inputs: Value[]): string {
  if (node.name) attributes.set("_mlir_name", quoted(node.name));
  if (node.device) attributes.set("_mlir_device", quoted(node.device));
  const results = types.length === 0 ? control : `${name}:${types.length}, ${control}`;
  const operands = inputs.map((input) => input.name).join(", ");
  const type = `(${inputs.map((input) => input.type).join(", ")}) -> (${[...types, CONTROL].join(", ")})`;
  return `    ${results} = ${quoted(`tfg.${node.op}`)}(${operands}) ${writeDictionary(attributes)} : ${type}`;
}

export class Body {
  readonly #sources = new Map<string, Source>();
  readonly #nodes: { node: Node; source: Source; attributes: Dictionary }[] = [];
  readonly #standIns = new Map<string, Source>();
  readonly #picks = new Map<string, string>();
  #resultCount = 0;

  /** @param isGeneric  its types depend on its caller, so each node has one value that stands for all its results */
  constructor(
    private readonly context: Context,
    private readonly isGeneric = false,
  ) {}

  addArgument(name: string, value: Value): void {
    const control = `${value.name}.ctl`;
    this.#sources.set(name, { name: value.name, control, types: [value.type], starts: new Map(), isOpen: false });
  }

  /** Gives the values of `results`, which are named as inputs are. */
  write(nodes: readonly Node[], results: readonly string[] = []): Value[] {
    for (const node of nodes) {
      const source = this.#declare(node);
      if (!this.#sources.has(node.name)) this.#sources.set(node.name, source);
    }
    // A node of unknown kind has all its results only when every input has been looked up.
    const inputs = nodes.map(({ input }) => this.#findAll(input));
    const returned = this.#findAll(results);
    for (const [index, { node, source, attributes }] of this.#nodes.entries()) {
      this.context.lines.add(writeNode(node, source, attributes, inputs[index] ?? []));
    }
    for (const [pick, name] of this.#picks) this.context.lines.add(`    ${name} = ${pick}`);
    return returned;
  }

  #declare(node: Node): Source {
    const { registry, declared } = this.context;
    const signature = registry.findSignature(node.op) ?? declared.get(node.op);
    const attributes = this.context.attributes.dictionary(node.attr);
    // A SavedModel leaves out what has its default value.
    for (const { key, text } of signature?.defaults ?? []) if (key && !attributes.has(key)) attributes.set(key, text);
    for (const key of CLAUSE_KEYS) {
      const text = attributes.get(key);
      if (text && attributes.delete(key)) attributes.set(`tf.${key}`, text);
    }
    if (node.experimentalType)
      attributes.set("_mlir_fulltype", this.context.attributes.fullType(node.experimentalType));

    const starts = new Map<string, number>();
    const types = this.isGeneric ? [OPAQUE] : [];
    let isOpen = !signature;
    for (const output of this.isGeneric ? [] : (signature?.outputs ?? [])) {
      const own = typesOf(output, attributes, registry);
      isOpen ||= !own;
      if (!own) break;
      starts.set(output.name, types.length);
      this.#addResults(types, own);
    }
    const index = this.#nodes.length;
    const source = { name: `%node${index}`, control: `%ctl${index}`, types, starts, isOpen };
    this.#nodes.push({ node, source, attributes });
    return source;
  }

  #standInFor(name: string): Source {
    const known = this.#standIns.get(name);
    if (known) return known;
    this.context.notes.fault(
      () => `The input ${inQuotes(name)} is not in the file. A ${MISSING} node stands in for it.`,
    );
    const source = this.#declare({ name, op: MISSING, input: [], device: "", attr: [] });
    this.#standIns.set(name, source);
    return source;
  }

  #addResults(types: string[], more: string[]): void {
    this.#resultCount += more.length;
    this.context.lines.expect(this.#resultCount * OPAQUE.length);
    for (const type of more) types.push(type);
  }

  /** `^node` is a control input, and those come last. */
  #findAll(inputs: readonly string[]): Value[] {
    const controls = inputs
      .filter((input) => input.startsWith("^"))
      .map((input) => this.#sources.get(input.slice(1)) ?? this.#standInFor(input.slice(1)))
      .map(({ control }) => ({ name: control, type: CONTROL }));
    return [...inputs.filter((input) => !input.startsWith("^")).map((input) => this.#find(input)), ...controls];
  }

  /** In a graph an input is `node` or `node:1`, and in a function `argument` or `node:output:1`. */
  #find(input: string): Value {
    const [, name = input, output, digits] = /^([^:]*)(?::([^:\d][^:]*))?(?::(\d{1,9}))?$/.exec(input) ?? [];
    const source = this.#sources.get(name) ?? this.#standInFor(name);
    const place = Number(digits ?? 0);
    if (this.isGeneric) return { name: output ? this.#pick(source, output, place) : source.name, type: OPAQUE };
    const { types, starts, isOpen } = source;
    if (output && isOpen && !starts.has(output)) starts.set(output, types.length);
    const index = (output ? (starts.get(output) ?? MAX_RESULTS) : 0) + place;
    const isThere = index < (isOpen ? MAX_RESULTS : types.length);
    return isThere ? this.#resultOf(source, index) : this.#resultOf(this.#standInFor(input), 0);
  }

  #resultOf({ name, types }: Source, index: number): Value {
    if (index >= types.length) this.#addResults(types, Array(index + 1 - types.length).fill(OPAQUE));
    return { name: index > 0 ? `${name}#${index}` : name, type: types[index] ?? OPAQUE };
  }

  #pick(source: Source, output: string, index: number): string {
    const pick = `get_result(${source.name}) ${quoted(output)} : ${index}`;
    const name = this.#picks.get(pick) ?? `%result.${this.#picks.size}`;
    this.#picks.set(pick, name);
    return name;
  }
}
