// The values of a tensor. A file has either all their bytes, or a list of values whose last fills the rest.
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { hexString, quoted } from "./literals.ts";
import type { Tensor } from "./schema.ts";

interface Layout {
  /** Of one element. */
  readonly bytes: number;
  /** The listed values, as MLIR and `tensor_content` lay them out. */
  list(tensor: Tensor): ArrayBufferView;
}

const int8: Layout = { bytes: 1, list: (tensor) => Int8Array.from(tensor.intVal) };
const int16: Layout = { bytes: 2, list: (tensor) => Int16Array.from(tensor.intVal) };
const half: Layout = { bytes: 2, list: (tensor) => Int16Array.from(tensor.halfVal) };
const float8: Layout = { bytes: 1, list: (tensor) => tensor.float8Val };

/** By the registry's name, for the data types that MLIR has too. */
export const LAYOUTS: Readonly<Record<string, Layout>> = {
  bool: { bytes: 1, list: (tensor) => Int8Array.from(tensor.boolVal, Number) },
  int4: int8,
  uint4: int8,
  int8,
  uint8: int8,
  int16,
  uint16: int16,
  int32: { bytes: 4, list: (tensor) => Int32Array.from(tensor.intVal) },
  uint32: { bytes: 4, list: (tensor) => Uint32Array.from(tensor.uint32Val) },
  int64: { bytes: 8, list: (tensor) => BigInt64Array.from(tensor.int64Val) },
  uint64: { bytes: 8, list: (tensor) => BigUint64Array.from(tensor.uint64Val) },
  float8_e5m2: float8,
  float8_e4m3fn: float8,
  float8_e4m3fnuz: float8,
  float8_e4m3b11fnuz: float8,
  float8_e5m2fnuz: float8,
  half,
  bfloat16: half,
  float: { bytes: 4, list: (tensor) => Float32Array.from(tensor.floatVal) },
  double: { bytes: 8, list: (tensor) => Float64Array.from(tensor.doubleVal) },
  complex64: { bytes: 8, list: (tensor) => Float32Array.from(tensor.scomplexVal) },
  complex128: { bytes: 16, list: (tensor) => Float64Array.from(tensor.dcomplexVal) },
};

/** True if one value, or none, stands for all. */
export function isSplat(tensor: Tensor, layout: Layout | undefined): boolean {
  if (tensor.tensorContent.length > 0) return false;
  return layout ? layout.list(tensor).byteLength <= layout.bytes : tensor.stringVal.length <= 1;
}

function nest(items: string[], sizes: number[]): string {
  let level = items;
  for (const size of sizes.toReversed()) {
    const inner = level;
    level = Array.from(
      { length: inner.length / size },
      (_, at) => `[${inner.slice(at * size, (at + 1) * size).join(", ")}]`,
    );
  }
  return level.join("");
}

function bytesOf(tensor: Tensor, layout: Layout, count: number): Uint8Array | undefined {
  const size = count * layout.bytes;
  if (tensor.tensorContent.length > 0) return tensor.tensorContent.length === size ? tensor.tensorContent : undefined;
  const { buffer, byteOffset, byteLength } = layout.list(tensor);
  if (byteLength > size || byteLength % layout.bytes !== 0) return undefined;
  const bytes = new Uint8Array(size);
  bytes.set(new Uint8Array(buffer, byteOffset, byteLength));
  for (let at = byteLength; at > 0 && at < size; at += layout.bytes) bytes.copyWithin(at, at - layout.bytes, at);
  return bytes;
}

/** In `tensor_content`, the lengths of all the strings come first. */
function stringsOf({ tensorContent, stringVal }: Tensor, count: number): Uint8Array[] | undefined {
  if (tensorContent.length === 0) {
    const last = stringVal.at(-1) ?? new Uint8Array();
    return stringVal.length > count ? undefined : Array.from({ length: count }, (_, at) => stringVal[at] ?? last);
  }
  try {
    const reader = new BinaryReader(tensorContent);
    const lengths = Array.from({ length: count }, () => reader.uint32());
    let end = reader.pos;
    const strings = lengths.map((length) => {
      end += length;
      return tensorContent.subarray(end - length, end);
    });
    return end === tensorContent.length ? strings : undefined;
  } catch {
    return undefined;
  }
}

/** What stands inside `dense<>`, for numbers or strings. Undefined if the values do not fit the shape. */
export function writeElements(tensor: Tensor, dataType: string, shape: number[]): string | undefined {
  if (shape.includes(0)) return "";
  const layout = LAYOUTS[dataType];
  const sizes = isSplat(tensor, layout) ? [] : shape;
  const count = sizes.reduce((product, size) => product * size, 1);
  if (!layout) {
    const strings = stringsOf(tensor, count);
    return strings && nest(strings.map(quoted), sizes);
  }
  const bytes = bytesOf(tensor, layout, count);
  if (!bytes) return undefined;
  if (dataType === "bool")
    return nest(
      Array.from(bytes, (byte) => String(byte !== 0)),
      sizes,
    );
  return hexString(dataType.endsWith("int4") ? Uint8Array.from(bytes, (byte) => byte & 0xf) : bytes);
}
