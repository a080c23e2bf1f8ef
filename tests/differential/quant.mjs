// The quant dialect's types. Each function takes the generator `g` (see generator.mjs).
import { decimal } from "./numbers.mjs";

function storage(g) {
  if (g.slips())
    return g.pick(["f32", "i0", "i33", "u0", "u33", "ui8", "si8", "index", "i8<4:4>", "u8<-1:3>", "i4<0:8>"]);
  const width = g.pick([8, 8, 4, 16, 32, g.between(2, 32)]);
  const isSigned = g.percent(60);
  const [low, high] = isSigned ? [-(2 ** (width - 1)), 2 ** (width - 1) - 1] : [0, 2 ** width - 1];
  const range = g.percent(35) ? `<${low + g.below(2)}:${high - g.below(2)}>` : "";
  return `${isSigned ? "i" : "u"}${width}${range}`;
}

function expressed(g) {
  return g.slips() ? g.pick(["i32", "tensor<f32>"]) : g.pick(["f32", "f32", "f32", "f16", "bf16", "f64", "f8E5M2"]);
}

function scaleAndZeroPoint(g) {
  // A block's scale that prints as bits is read back as the bits of a double.
  const valid = g.lossless ? `${g.below(100)}.${g.between(1, 9999)}` : decimal(g, 3);
  const scale = g.slips() ? g.pick(["0.0", "-1.0", "1", "0x7FF8000000000000", "1.0e300"]) : valid;
  return g.percent(50) ? scale : `${scale}:${g.slips() ? g.pick(["1.0", "4294967296"]) : g.between(-128, 255)}`;
}

function scaleTensor(g, shape) {
  if (shape.length === 0) return scaleAndZeroPoint(g);
  const length = shape[0] + (g.slips() ? 1 : 0);
  return `{${g.list(length, length, () => scaleTensor(g, shape.slice(1)))}}`;
}

export function quantType(g) {
  const axis = () => (g.slips() ? -1 : g.below(3));
  const uniform = (axes, scales) => `!quant.uniform<${storage(g)}:${expressed(g)}${axes}, ${scales}>`;
  return g.oneOf(
    () => `!quant.any<${storage(g)}${g.percent(70) ? `:${expressed(g)}` : ""}>`,
    () => uniform("", scaleAndZeroPoint(g)),
    () => uniform(`:${axis()}`, scaleTensor(g, [g.between(1, 3)])),
    () => {
      const blocks = g.list(g.slips() ? 0 : 1, 2, () => `${axis()}:${g.slips() ? 0 : g.between(1, 4)}`);
      const shape = g.times(g.between(1, 3), () => g.between(1, 2));
      return uniform(`:{${blocks}}`, scaleTensor(g, shape));
    },
    () => `!quant.calibrated<${expressed(g)}<${g.slips() ? "" : "-"}${decimal(g, 3)}:${decimal(g, 3)}>>`,
  );
}
