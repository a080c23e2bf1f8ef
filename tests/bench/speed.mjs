// Reading, verifying and printing real dumps, against native mlir-opt less its start-up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { basename, join } from "node:path";
import { createEngine } from "../../dist/index.js";
import { row } from "./table.mjs";
import { MLIR_OPT_FLAGS, median, milliseconds, mlirOpt, readVerifyPrint } from "./timing.mjs";

/** Each dump, and how many times as fast as mlir-opt it must go. */
const DUMPS = [
  ["transformer-train.tf.mlir", 3],
  ["resnet50.tf.mlir", 1],
  ["constants.tf.mlir", 1],
  ["../package/dumps/jax-transformer.sdy.generic.mlir", 1],
];
const ROUNDS = 61;

const native = (file) => milliseconds(() => execFileSync(mlirOpt(), [...MLIR_OPT_FLAGS, file]));

function meetsTarget(engine, file, target) {
  const text = readFileSync(file, "utf8");
  const form = { generic: file.includes(".generic.") };
  let printed;
  const first = milliseconds(() => {
    printed = readVerifyPrint(engine, text, form);
  });
  assert.ok(printed.trimEnd() === text.trimEnd(), `${file} does not print as it was read`);

  // Taking turns spreads the machine's noise over both.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: milliseconds(() => readVerifyPrint(engine, text, form)),
    theirs: native(file) - native(devNull),
  }));
  const medianOf = (key) => median(rounds.map((round) => round[key]));
  const [ours, theirs] = [medianOf("ours"), medianOf("theirs")];
  const times = [first, ours, theirs].map((ms) => `${ms.toFixed(1)} ms`);
  row(basename(file), ...times, (theirs / ours).toFixed(2), String(target));
  return theirs / ours >= target;
}

export async function measure() {
  const engine = await createEngine();
  row(`median of ${ROUNDS}`, "first run", "irpad", "mlir-opt", "ratio", "target");
  return DUMPS.map(([file, target]) => meetsTarget(engine, join(import.meta.dirname, file), target)).every(Boolean);
}
