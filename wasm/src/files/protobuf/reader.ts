// The library reads a message whole or not at all, and cannot say where it failed. So it is given small messages, and
// a large one, or one that it refuses, goes to it field by field. That saves what is sound in a damaged file, gives a
// fault its place, and leaves weights where they lie.
import { create, type DescField, type DescMessage, type Message } from "@bufbuild/protobuf";
import { type ReflectList, reflect } from "@bufbuild/protobuf/reflect";
import { harmless, inQuotes, type Notes } from "../notes.ts";
import type { Encoding, Piece } from "./encodings.ts";
import { UNREAD } from "./schema.ts";

const SMALL_BYTES = 4096;
const MAX_DEPTH = 64;

export interface ReadingRules {
  /** Messages that are lists of things. Of one that is cut short, the whole things are kept. */
  readonly containers: readonly DescMessage[];
  /** A message that may be huge, and the fields of it that are read at once. */
  readonly bulky: { readonly type: DescMessage; readonly head: readonly string[] };
}

/** The fields of a bulky message that have not been read. */
export interface Bulk {
  readonly bytes: number;
  /** Gives the whole message. */
  read(): Message;
}

function hasUnknownFields(value: unknown): boolean {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return false;
  if (Array.isArray(value)) return value.some(hasUnknownFields);
  for (const key in value)
    if (key === "$unknown" || hasUnknownFields((value as Record<string, unknown>)[key])) return true;
  return false;
}

export class ProtobufReader {
  readonly bulks = new Map<object, Bulk>();
  /** The names of the fields that the schema leaves unread, if the file has them. */
  readonly unread = new Set<string>();
  /** How deep the messages go that end with the file and are cut short. */
  #cutDepth = 0;

  constructor(
    private readonly file: Uint8Array,
    private readonly encoding: Encoding,
    private readonly rules: ReadingRules,
    private readonly notes: Notes,
  ) {}

  read(type: DescMessage): Message {
    return this.#readFields(type, this.file, 0);
  }

  #readMessage(type: DescMessage, bytes: Uint8Array, depth: number): Message {
    if (bytes.length <= SMALL_BYTES && !this.rules.containers.includes(type)) {
      const message = create(type);
      if (!this.#tryToMerge(type, message, bytes) && !hasUnknownFields(message)) return message;
    }
    if (type !== this.rules.bulky.type) return this.#readFields(type, bytes, depth);
    const head = this.#readFields(type, bytes, depth, this.rules.bulky.head);
    this.bulks.set(head, { bytes: bytes.length, read: () => this.#readFields(type, bytes, depth) });
    return head;
  }

  /** Gives the library's complaint, if it has one. */
  #tryToMerge(type: DescMessage, message: Message, bytes: Uint8Array): string | undefined {
    try {
      this.encoding.merge(type, message, bytes);
      return undefined;
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
  }

  #readFields(type: DescMessage, bytes: Uint8Array, depth: number, only?: readonly string[]): Message {
    const message = create(type);
    const fields = new Map(type.fields.map((field) => [this.encoding.keyOf(field), field]));
    for (const piece of this.encoding.piecesOf(bytes)) {
      const field = fields.get(piece.key);
      if (only && !only.includes(field?.name ?? "")) continue;
      if (piece.isCut && depth === this.#cutDepth) this.#readCutField(message, field, piece, depth);
      else if (piece.isCut || piece.key === "") this.#reportDamage(piece, "what follows is no whole field");
      else if (field) this.#readField(message, field, piece, depth);
      else this.#reportUnknown(type, piece);
    }
    return message;
  }

  #readField(message: Message, field: DescField, piece: Piece, depth: number): void {
    if (field.message?.name === UNREAD) {
      this.unread.add(field.name);
    } else if (depth >= MAX_DEPTH) {
      this.#reportDamage(piece, `messages are nested more than ${MAX_DEPTH} deep`);
    } else if (!piece.body || !this.#readInnerMessage(message, field, piece.body, depth)) {
      const complaint = this.#tryToMerge(field.parent, message, piece.whole);
      if (complaint) this.#reportDamage(piece, `${harmless(complaint)}, in ${inQuotes(field.name)}`);
    }
  }

  /** False for one that is given a second time, and so has to be merged with the first. */
  #readInnerMessage(message: Message, field: DescField, bytes: Uint8Array, depth: number): boolean {
    const parent = reflect(field.parent, message);
    if (!field.message || (field.fieldKind !== "list" && parent.isSet(field))) return false;
    const value = reflect(field.message, this.#readMessage(field.message, bytes, depth + 1));
    if (field.fieldKind === "list") (parent.get(field) as ReflectList).add(value);
    else parent.set(field, value);
    return true;
  }

  #readCutField(message: Message, field: DescField | undefined, piece: Piece, depth: number): void {
    if (depth === 0) {
      const end = this.encoding.placeOf(this.file, this.file.length);
      this.notes.fault(() => `The file is cut short at ${end}, so the rest is missing. Copy or export it again.`);
    }
    if (!field?.message || !piece.body || !this.rules.containers.includes(field.message)) return;
    this.#cutDepth++;
    this.#readField(message, field, piece, depth);
  }

  #placeOf({ whole }: Piece): string {
    return this.encoding.placeOf(this.file, whole.byteOffset - this.file.byteOffset);
  }

  #reportDamage(piece: Piece, cause: string): void {
    this.notes.fault(() => `The file is damaged at ${this.#placeOf(piece)}: ${cause}. That part is left out.`);
  }

  #reportUnknown(type: DescMessage, piece: Piece): void {
    this.notes.fault(
      () =>
        `At ${this.#placeOf(piece)}, ${type.name} has the field ${inQuotes(piece.key)}, which irpad does not know and ` +
        "leaves out. The file may be from a newer version.",
    );
  }
}
