import assert from "node:assert/strict";
import test from "node:test";
import { eventually, openApp } from "./harness.mjs";

const graph = `tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %x, %ctl = Placeholder device("/CPU:0") name("x") {dtype = f32, shape = #tf_type.shape<32x784>} : () -> (tensor<*xf32>)
  %v, %ctl_0 = VarHandleOp device("/GPU:0") name("v") {dtype = f32, shape = #tf_type.shape<784x10>} : () -> (tensor<*x!tf_type.resource>)
  %w, %ctl_1 = ReadVariableOp(%v) device("/GPU:0") name("w") {dtype = f32} : (tensor<*x!tf_type.resource>) -> (tensor<*xf32>)
  %y, %ctl_2 = MatMul(%x, %w) device("/GPU:0") name("y") {T = f32} : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>)
  %z, %ctl_3 = Diag(%y) device("/GPU:0") name("z") {T = f32} : (tensor<*xf32>) -> (tensor<*xf32>)
}
`;

test("inferred shapes stand beside the text and in hover, follow an edit, and stay out of the text", async (t) => {
  const app = await openApp(t, { text: graph });
  const hints = () => app.page.locator(".inlay-hint").evaluateAll((all) => all.map(({ dataset }) => dataset.text));
  await eventually(async () => assert.deepEqual(await hints(), ["32×784", "holds 784×10", "784×10", "32×10"]));
  assert.equal(await app.text(), graph);

  await app.editor.getByText("%y", { exact: true }).last().hover();
  await app.page
    .getByRole("tooltip")
    .filter({ hasText: /inferred shape\s*32×10/ })
    .waitFor();

  await app.replace("32", "?", "shape<32");
  await eventually(async () => assert.deepEqual(await hints(), ["?×784", "holds 784×10", "784×10", "?×10"]));
});

test("the inspector says of an op with no rule that its shapes were not checked", async (t) => {
  const app = await openApp(t, { text: graph });
  const note = app.page.getByText("This op has no rule for its shapes");
  await app.selectText("Diag");
  await note.waitFor();
  await app.selectText("MatMul");
  await note.waitFor({ state: "detached" });
});

test("transposing the opening example's weights is a warning that names both sizes", async (t) => {
  const app = await openApp(t);
  await app.replace("false", "true", "transpose_b");
  await app.problems.filter({ hasText: /sums over .* their sizes are 4 and 3/ }).waitFor();
  await eventually(async () =>
    assert.deepEqual(await app.editor.locator(".cm-lintRange").allTextContents(), ["4", "3"]),
  );
});

test("the graph's boxes show inferred shapes, and a transfer has its size", async (t) => {
  const app = await openApp(t, { text: graph });
  await app.page.locator('[data-op="tfg.MatMul"]').getByText("32×10", { exact: true }).waitFor();
  await app.showTab("Devices");
  await app.page.getByText("100.4 kB").first().waitFor();
});

test("one fix carries a changed shape through the opening example", async (t) => {
  const app = await openApp(t);
  const before = await app.text();
  await app.replace("8", "16", "%x: tensor<");
  await app.page
    .getByRole("button", { name: /Use the shape 16x4 everywhere/ })
    .first()
    .click();
  await eventually(async () => assert.equal(await app.text(), before.replaceAll("<8x", "<16x")));
  await app.settled();
  assert.equal(await app.problems.count(), 0);
});
