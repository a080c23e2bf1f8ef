// Lowering many functions from linalg.matmul to branches, against native mlir-opt less its start-up. Both sides read
// the text, verify after each pass, and print.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createEngine } from "../../dist/index.js";
import { row } from "./table.mjs";
import { MLIR_OPT_FLAGS, median, milliseconds, mlirOpt } from "./timing.mjs";

const FUNCTIONS = 200;
const FACTOR = 10;
const MAX_TIME_FACTOR = 13;
const ROUNDS = 11;
const PIPELINE =
  "builtin.module(one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}," +
  "func.func(convert-linalg-to-affine-loops,affine-loop-tile{tile-size=4},lower-affine,convert-scf-to-cf,canonicalize,cse))";

function matmul(index) {
  const [m, k, n] = [8 + (index % 7), 8 + (index % 11), 8 + (index % 13)];
  const [a, b, c] = [`tensor<${m}x${k}xf32>`, `tensor<${k}x${n}xf32>`, `tensor<${m}x${n}xf32>`];
  return `func.func @matmul${index}(%a: ${a}, %b: ${b}) -> ${c} {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : ${c}
  %sums = linalg.fill ins(%zero : f32) outs(%empty : ${c}) -> ${c}
  %c = linalg.matmul ins(%a, %b : ${a}, ${b}) outs(%sums : ${c}) -> ${c}
  return %c : ${c}
}
`;
}

function lower(engine, text) {
  const doc = engine.open(text);
  const lowered = doc.run(PIPELINE);
  assert.deepEqual(lowered.diagnostics(), []);
  const printed = lowered.print();
  doc.dispose();
  lowered.dispose();
  return printed;
}

const native = (input) =>
  milliseconds(() => execFileSync(mlirOpt(), [...MLIR_OPT_FLAGS, `--pass-pipeline=${PIPELINE}`], { input }));

export async function measure() {
  const engine = await createEngine();
  row(`median of ${ROUNDS}`, "irpad", "mlir-opt", "ratio", "target");
  const [small, large] = [FUNCTIONS, FUNCTIONS * FACTOR].map((count) => {
    const text = Array.from({ length: count }, (_, index) => matmul(index)).join("");
    assert.doesNotMatch(lower(engine, text), /linalg\.|affine\.|scf\./);
    // Taking turns spreads the machine's noise over both.
    const rounds = Array.from({ length: ROUNDS }, () => [
      milliseconds(() => lower(engine, text)),
      native(text) - native(""),
    ]);
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    row(
      `${count} matmuls to branches`,
      `${ours.toFixed(1)} ms`,
      `${theirs.toFixed(1)} ms`,
      (theirs / ours).toFixed(2),
      count === FUNCTIONS ? "1" : "",
    );
    return { ours, theirs };
  });
  const factor = large.ours / small.ours;
  row(`time for ${FACTOR} times as many`, "", "", factor.toFixed(1), `${MAX_TIME_FACTOR} at most`);
  return small.ours <= small.theirs && factor <= MAX_TIME_FACTOR;
}
