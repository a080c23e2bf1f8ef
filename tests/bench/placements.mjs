// Graphs on which a placer tends to take time in ops times devices. Each has as many devices as ops, `n / 10` of both.
import assert from "node:assert/strict";

const repeat = (n, piece) => Array.from({ length: n / 10 }, (_, i) => piece(i));
const op = (device) => `"tf.NoOp"() {device = "${device}"} : () -> ()`;
const full = (i) => `/job:worker/replica:0/task:${i}/device:GPU:0`;

export const PLACEMENTS = {
  "placing on full names": (n) => repeat(n, (i) => op(full(i))).join("\n"),
  "placing on partial names": (n) => repeat(n, (i) => op(`/job:worker/task:${i}`)).join("\n"),
  "placing on listed devices": (n) =>
    [
      `module attributes {tf.devices = [${repeat(n, (i) => `"${full(i)}"`)}]} {`,
      ...repeat(n, (i) => op(`/task:${i}`)),
      "}",
    ].join("\n"),
};

export function place(engine, text) {
  const doc = engine.open(text);
  const placed = doc.run("tf-place");
  assert.deepEqual(placed.diagnostics(), []);
  placed.dispose();
  doc.dispose();
}
