// Reading, verifying and printing a training graph, against native mlir-opt less its start-up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { fileURLToPath } from "node:url";
import { createEngine } from "../../dist/index.js";
import { which } from "../../scripts/lib/shell.mjs";
import { median, milliseconds, readVerifyPrint } from "./timing.mjs";

const DUMP = fileURLToPath(new URL("transformer-train.tf.mlir", import.meta.url));
const ROUNDS = 21;
const TARGET_RATIO = 1;

export async function measure() {
  const text = readFileSync(DUMP, "utf8");
  const megabytes = Buffer.byteLength(text) / 1e6;
  const row = (label, ms) => {
    console.log(
      `${label.padEnd(34)}${ms.toFixed(1).padStart(8)} ms${((1000 * megabytes) / ms).toFixed(1).padStart(8)} MB/s`,
    );
  };

  const engine = await createEngine();
  let printed;
  const first = milliseconds(() => {
    printed = readVerifyPrint(engine, text);
  });
  assert.ok(printed.trimEnd() === text.trimEnd(), "the dump does not print as it was read");

  const mlirOpt = process.env.MLIR_OPT ?? which("mlir-opt-22");
  const flags = ["--allow-unregistered-dialect", "--mlir-disable-threading", "-o", devNull];
  const native = (file) => milliseconds(() => execFileSync(mlirOpt, [...flags, file]));
  // Taking turns spreads the machine's noise over both.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: milliseconds(() => readVerifyPrint(engine, text)),
    theirs: mlirOpt && native(DUMP),
    startUp: mlirOpt && native(devNull),
  }));
  const medianOf = (key) => median(rounds.map((round) => round[key]));

  console.log(`transformer-train.tf.mlir, ${megabytes.toFixed(2)} MB, median of ${ROUNDS}`);
  row("irpad, first run", first);
  row("irpad", medianOf("ours"));
  if (!mlirOpt) {
    console.log("No ratio: mlir-opt-22 is not on the PATH, and $MLIR_OPT is not set.");
    return true;
  }
  const theirs = medianOf("theirs") - medianOf("startUp");
  row(`mlir-opt, less ${medianOf("startUp").toFixed(0)} ms of start-up`, theirs);
  const ratio = theirs / medianOf("ours");
  console.log(`irpad runs at ${ratio.toFixed(2)} times the speed of mlir-opt (target: ${TARGET_RATIO})`);
  return ratio >= TARGET_RATIO;
}
