// Writes binary GraphDefs, with none of the code under test.

function varint(value) {
  const bytes = [];
  for (let rest = BigInt.asUintN(64, BigInt(value)); bytes.length === 0 || rest > 0n; rest >>= 7n) {
    bytes.push(Number(rest & 0x7fn) | (rest > 0x7fn ? 0x80 : 0));
  }
  return Buffer.from(bytes);
}

export const integer = (number, value) => Buffer.concat([varint(number << 3), varint(value)]);

/** A string, bytes, or a message made of `parts`. */
export function field(number, ...parts) {
  const body = parts.map((part) => (typeof part === "string" ? Buffer.from(part) : part));
  const length = body.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([varint((number << 3) | 2), varint(length), ...body]);
}

export function node(name, op, { inputs = [], device = "", attributes = {} } = {}) {
  const entries = Object.entries(attributes).map(([key, value]) => field(5, field(1, key), field(2, value)));
  return field(
    1,
    field(1, name),
    field(2, op),
    ...inputs.map((input) => field(3, input)),
    field(4, device),
    ...entries,
  );
}

export const FLOAT = integer(6, 1);

/** A vector of floats. Field 4 of a tensor is its raw bytes, and field 5 its list of floats. */
export function weights(name, bytes, { valuesField = 4, device } = {}) {
  const shape = field(2, field(2, integer(1, bytes / 4)));
  const values = Buffer.alloc(bytes, "weights");
  const value = field(8, integer(1, 1), shape, field(valuesField, values));
  return node(name, "Const", { device, attributes: { dtype: FLOAT, value } });
}
