import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { createEngine } from "../../dist/index.js";

const engine = await createEngine();
const assignedIn = (doc) => doc.operations().map((op) => op.assignedDevice);

for (const file of ["resnet50.assigned.tfg.mlir", "mlp.assigned.tfg.mlir"]) {
  test(`tf-place gives TensorFlow's own answers for ${file}`, () => {
    const text = readFileSync(new URL(`../../web/examples/files/${file}`, import.meta.url), "utf8");
    const expected = assignedIn(engine.open(text));
    const devices = [...new Set(expected.filter(Boolean))];
    const unplaced = engine.open(text.replaceAll(/ assigned_device\(".*?"\)/g, ""));
    const placed = unplaced.run(`tf-place{devices=${devices} soft=true}`);
    assert.ok(!assignedIn(unplaced).some(Boolean), "the original is unchanged");
    unplaced.dispose();
    assert.deepEqual(placed.diagnostics(), []);
    assert.deepEqual(assignedIn(placed), expected);
  });
}

test("a second run starts from the first one's result, and reports on the original's lines", () => {
  const first = engine.open('\n\n\n"tf.NoOp"() : () -> ()').run("tf-place{devices=GPU:0}");
  const [{ code, line }] = first.run("tf-place{devices=CPU:0}").diagnostics();
  assert.deepEqual([code, line], ["placement-no-device", 4]);
});
