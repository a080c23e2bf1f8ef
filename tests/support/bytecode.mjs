// Writes bytecode of version 0, for the files that no real writer would make or that are too large to keep.

/** Always in the nine-byte form if it does not fit in one. */
export function number(value) {
  if (value < 128) return Buffer.of(2 * value + 1);
  const bytes = Buffer.alloc(9);
  bytes.writeBigUInt64LE(BigInt(value), 1);
  return bytes;
}

/** Numbers, buffers, and arrays of them. */
export const join = (...parts) =>
  Buffer.concat(parts.flat(Infinity).map((part) => (typeof part === "number" ? number(part) : part)));

const section = (id, bytes) => join(Buffer.of(id), bytes.length, bytes);

/** The file's own strings and attributes follow these. */
export const FIRST_STRING = 4;
export const FIRST_ATTRIBUTE = 2;
export const KEY = 1;

/** A `demo.op`. `attributes` is the index of a dictionary, and `body` the ops of its one region. */
export function op({ attributes, body } = {}) {
  const parts = Buffer.of((attributes === undefined ? 0 : 1) | (body ? 16 : 0));
  return join(0, parts, 0, attributes ?? [], body ? [2, 1, 0, 2 * body.length, body] : []);
}

/** An attribute or a type is the parts of an entry of the builtin dialect, or of `demo` if they start with that word. */
export function bytecode({ version = 0, strings = [], attributes = [], types = [], ops }) {
  const texts = ["builtin", "demo", "op", "value", ...strings].map((text) => Buffer.from(`${text}\0`));
  const entries = [[15], [2, 3], ...attributes, ...types].map((parts) =>
    parts[0] === "demo" ? { dialect: 1, bytes: join(parts.slice(1)) } : { dialect: 0, bytes: join(parts) },
  );
  const sizes = entries.map(({ dialect, bytes }) => [dialect, 1, 2 * bytes.length + 1]);
  return join(
    Buffer.from("ML\xEFR", "latin1"),
    version,
    Buffer.from("tests\0"),
    section(1, join(2, 0, 1, [1, 1, 2])),
    section(3, join(entries.length - types.length, types.length, sizes)),
    section(2, join(entries.map(({ bytes }) => bytes))),
    section(4, join(2 * ops.length, ops)),
    section(0, join(texts.length, texts.map(({ length }) => length).reverse(), texts)),
  );
}
