// Numbers, and the attributes made of them. Each function takes the generator `g` (see generator.mjs).

/** Keyword, width, and the powers of ten around its range. */
const FLOATS = [
  ["f32", 32, 46],
  ["f64", 64, 325],
  ["f16", 16, 8],
  ["bf16", 16, 42],
  ["tf32", 19, 42],
  ["f80", 80, 325],
  ["f128", 128, 325],
  ["f8E5M2", 8, 6],
  ["f8E4M3", 8, 3],
  ["f8E3M4", 8, 2],
  ["f8E4M3FN", 8, 3],
  ["f8E5M2FNUZ", 8, 6],
  ["f8E4M3FNUZ", 8, 3],
  ["f8E4M3B11FNUZ", 8, 4],
  ["f8E8M0FNU", 8, 40],
  ["f6E2M3FN", 6, 1],
  ["f6E3M2FN", 6, 2],
  ["f4E2M1FN", 4, 1],
].map(([text, width, decades]) => ({ text, width, decades, isFloat: true }));

export function floatType(g) {
  return g.pick(g.percent(40) ? FLOATS.slice(0, 4) : FLOATS);
}

export function integerType(g) {
  const width = g.pick([1, 1, 8, 8, 16, 32, 32, 64, 64, g.below(10), g.below(140), 128, 256]);
  const sign = g.pick(["", "", "", "s", "u"]);
  return { text: `${sign}i${width}`, width, sign };
}

export function numberType(g) {
  if (g.percent(7)) return { text: "index", width: 64, sign: "s" };
  return g.percent(50) ? integerType(g) : floatType(g);
}

function integer(g, { width, sign }) {
  const size = 1n << BigInt(width);
  const low = sign === "u" ? 0n : -size / 2n;
  const high = (sign === "s" && width > 0 ? size / 2n : size) - 1n;
  if (g.slips()) return g.pick([`${low - 1n}`, `${high + 1n}`, "-0", "1.0", "true"]);
  const value = g.pick([low, high, high / 2n, g.bits(3) % (high + 1n), low + (g.bits(width) % (high - low + 1n))]);
  return g.percent(12) && value >= 0n ? `0x${value.toString(16)}` : `${value}`;
}

export function decimal(g, decades) {
  const digits = (most) => g.times(g.between(1, most), () => g.below(10)).join("");
  return g.oneOf(
    () => g.pick(["0.0", "1.", "0.5", "0.1", "1.5", "2.5", "448.0", "65504.0", "65520.0", "16777217.0", "1.0e+00"]),
    () => `${g.below(10)}.${digits(4)}`,
    () => `${digits(10)}.${digits(3)}`,
    () => `0.${"0".repeat(g.below(6))}${digits(9)}`,
    () => `${g.between(1, 9)}.${digits(g.pick([2, 6, 17, 45]))}${g.pick(["e", "E"])}${g.between(-decades, decades)}`,
    () => (g.below(4096) / 2 ** g.below(12)).toFixed(12),
  );
}

function float(g, { text, width, decades }) {
  if (g.slips()) return g.pick(["1", "-0x1", `0x${(1n << BigInt(width)).toString(16)}`, "1e5", "1.0e999", '"1.0"']);
  // Formats wider than a double print decimals that they cannot read back.
  if (g.percent(25) && !(g.lossless && width > 64)) return `0x${g.bits(width).toString(16).toUpperCase()}`;
  return (g.percent(text === "f8E8M0FNU" ? 1 : 25) ? "-" : "") + decimal(g, decades);
}

function number(g, type) {
  return type.isFloat ? float(g, type) : integer(g, type);
}

export function numberAttribute(g) {
  const type = numberType(g);
  if (g.percent(10)) return number(g, g.pick([FLOATS[1], { width: 64, sign: "" }]));
  return `${number(g, type)} : ${g.slips() ? g.type() : type.text}`;
}

export function denseArray(g) {
  let type = numberType(g);
  while (!g.slips() && (type.text === "index" || (type.width % 8 !== 0 && type.width !== 1))) type = numberType(g);
  const elements = g.list(0, 4, () => (type.width === 1 && !g.slips() ? g.pick(["true", "false"]) : number(g, type)));
  return `array<${type.text}${elements && `: ${elements}`}>`;
}

/** An element type, with a way to write one element and a way to write the bytes of many. */
function elementType(g) {
  if (g.percent(10)) return { text: g.pick(["!demo.string", "vector<2xf32>"]), value: () => g.string() };
  const type = numberType(g);
  const isComplex = type.text !== "index" && g.percent(type.width === 1 ? 2 : 15);
  const hexOf = (width) =>
    g
      .times(Math.ceil(width / 8), (byte) =>
        g
          .bits(Math.min(8, width - 8 * byte))
          .toString(16)
          .padStart(2, "0"),
      )
      .join("");
  const part = () => (type.width === 1 && g.percent(70) ? g.pick(["true", "false"]) : number(g, type));
  const hex = (count) =>
    type.width === 1 && !isComplex
      ? hexOf(count)
      : g.times(count * (isComplex ? 2 : 1), () => hexOf(type.width)).join("");
  return {
    text: isComplex ? `complex<${type.text}>` : type.text,
    value: () => (isComplex !== g.slips() ? `(${part()}, ${part()})` : part()),
    hex: g.lossless && type.isFloat && type.width > 64 ? undefined : hex,
  };
}

function nested(g, shape, value) {
  if (shape.length === 0) return value();
  const length = shape[0] + (g.slips(shape[0]) ? 1 : 0);
  return `[${g.list(length, length, () => nested(g, shape.slice(1), value))}]`;
}

function literal(g, shape, element) {
  const count = shape.reduce((a, b) => a * b, 1);
  if (g.percent(15)) return element.value();
  if (element.hex && g.percent(20)) return `"0x${element.hex(g.percent(20) ? 1 : count + (g.slips() ? 1 : 0))}"`;
  // A long literal draws on few values, or one slip among them would be certain.
  const values = g.times(g.pick([1, 3, 3, 6]), element.value);
  return nested(g, shape, () => g.pick(values));
}

function constantType(g, shape, element) {
  if (g.slips()) return g.pick([`tensor<?x${element.text}>`, `tensor<*x${element.text}>`, element.text]);
  const kind = g.percent(85) ? "tensor" : g.pick(["vector", "memref"]);
  return `${kind}<${shape.map((size) => `${size}x`).join("")}${element.text}>`;
}

export function denseElements(g) {
  const element = elementType(g);
  const small = () => g.times(g.below(4), () => (g.percent(5) ? 0 : g.between(1, 3)));
  const shape = g.percent(8) ? g.pick([[100], [101], [8, 13], [2, 7, 8]]) : small();
  const body = g.percent(shape.includes(0) ? 60 : 1) ? "" : literal(g, shape, element);
  return `dense<${body}> : ${constantType(g, shape, element)}`;
}

export function sparseElements(g) {
  const element = elementType(g);
  const shape = g.times(g.between(g.lossless ? 1 : 0, 3), () => g.between(1, 5));
  const type = constantType(g, shape, element);
  if (g.percent(8)) return `sparse<> : ${type}`;
  const isFlat = shape.length === 1 && g.percent(50);
  const index = () => shape.map((size) => (g.slips() ? g.pick([size, -1]) : g.below(size))).join(", ");
  let indices = g.times(g.between(1, 4), () => (isFlat ? index() : `[${index()}]`));
  // One index that is listed throughout prints as a splat, which loses their number.
  if (g.lossless) indices = [...new Set(indices)];
  if (g.percent(10)) return `sparse<${g.below(2)}, ${literal(g, [1], element)}> : ${type}`;
  return `sparse<[${indices.join(", ")}], ${literal(g, [indices.length], element)}> : ${type}`;
}
