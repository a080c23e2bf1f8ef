// A node's attributes, spelled as the tf_type dialect has them.
import type { Notes } from "../notes.ts";
import type { Constants } from "./constants.ts";
import { type Dictionary, identifier, quoted, writeDictionary } from "./literals.ts";
import type { Registry } from "./registry.ts";
import { type Attribute, type Attributes, FULL_TYPES, type FullType, type Items, type List } from "./schema.ts";

/** By its bits, which is exact. */
function writeFloat(value: number): string {
  const [bits = 0] = new Uint32Array(Float32Array.of(value).buffer);
  return `0x${bits.toString(16)} : f32`;
}

export class AttributeWriter {
  readonly #items: { [Kind in keyof Items]: (item: Items[Kind]) => string } = {
    s: quoted,
    i: String,
    f: writeFloat,
    b: String,
    type: (number) => this.registry.spell(number),
    shape: ({ dim, unknownRank }) =>
      `#tf_type.shape<${unknownRank ? "*" : dim.map(({ size }) => (size < 0 ? -1 : size)).join("x")}>`,
    tensor: (tensor) => this.constants.write(tensor),
    func: ({ name, attr }) =>
      `#tf_type.func<${name ? `@${identifier(name)}` : '""'}, ${writeDictionary(this.dictionary(attr))}>`,
  };

  constructor(
    private readonly registry: Registry,
    private readonly constants: Constants,
    private readonly notes: Notes,
  ) {}

  #writeItems<Kind extends keyof Items>(kind: Kind, items: Items[Kind][]): string {
    return items.map((item) => this.#items[kind](item)).join(", ");
  }

  #writeList(list: List): string {
    const kinds = (Object.keys(this.#items) as (keyof Items)[]).filter((kind) => list[kind].length > 0);
    return `[${kinds.map((kind) => this.#writeItems(kind, list[kind])).join(", ")}]`;
  }

  write(attribute: Attribute | undefined): string {
    const choice = attribute?.value;
    if (!choice?.case) return "unit";
    if (choice.case === "list") return this.#writeList(choice.value);
    if (choice.case === "placeholder") return `#tf_type.placeholder<${quoted(choice.value)}>`;
    return this.#writeItems(choice.case, [choice.value]);
  }

  /** Of two entries with one key, protobuf keeps the later. */
  dictionary(attributes: Attributes, prefix = ""): Dictionary {
    const dictionary: Dictionary = new Map();
    for (const { key, value } of attributes) {
      if (prefix + key) dictionary.set(prefix + key, this.write(value));
      else this.notes.fault(() => "The file is damaged: an attribute has no name, and is left out.");
    }
    return dictionary;
  }

  fullType(type: FullType): string {
    const term = ({ typeId, args, value }: FullType): string => {
      const name = FULL_TYPES.get(typeId);
      if (!name) this.notes.fault(() => `The full type ${typeId} is newer than irpad. It is written as “unset”.`);
      const literal = value.case && ` ${value.case === "s" ? quoted(value.value) : value.value}`;
      return `${name ?? "unset"}${args.length > 0 ? `<${args.map(term).join(", ")}>` : ""}${literal ?? ""}`;
    };
    return `#tf_type.full_type<${term(type)}>`;
  }
}
