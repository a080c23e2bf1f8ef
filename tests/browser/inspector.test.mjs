import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp, phone } from "./harness.mjs";

const graph = exampleText("mlp.assigned.tfg.mlir");
const small = exampleText("two-devices.mlir");

async function inspect(t, text, needle, options = {}) {
  const app = await openApp(t, { text, ...options });
  const inspector = app.page.getByRole("region", { name: "Inspector" });
  if (needle) {
    await app.selectText(needle);
    await inspector.getByRole("heading", { level: 2 }).waitFor();
  }
  const field = (name) => inspector.getByRole("textbox", { name, exact: true });
  const shows = (kind) => inspector.getByRole("heading", { name: kind, exact: true }).waitFor();
  const textBecomes = (expected) => eventually(async () => assert.equal(await app.text(), expected));
  return { app, inspector, field, shows, textBecomes };
}

test("it says how to select an op, and then follows the cursor", async (t) => {
  const { app, inspector, field, shows } = await inspect(t, graph);
  await app.button("Show the inspector").click();
  await inspector.getByText("No op selected").waitFor();
  await app.selectText("MatMul(");
  await shows("tfg.MatMul");
  assert.equal(await field("Name").inputValue(), "hidden/matmul");
  assert.equal(await field("Requested device").inputValue(), "/device:CPU:0");
  assert.equal(await field("transpose_a").inputValue(), "false");
  assert.match(await inspector.innerText(), /Verified/);
  await app.assertAccessible(".inspector");
});

test("operands and users are links that move the selection", async (t) => {
  const { app, inspector, shows } = await inspect(t, small, "tf.MatMul");
  await inspector
    .getByRole("region", { name: "Results" })
    .getByRole("button", { name: /tf.BiasAdd/ })
    .click();
  await shows("tf.BiasAdd");
  assert.equal((await app.cursor()).head, small.indexOf('"tf.BiasAdd"'));
  await inspector
    .getByRole("region", { name: "Operands" })
    .getByRole("button", { name: /tf.Const/ })
    .press("Enter");
  await shows("tf.Const");
  await eventually(async () => assert.ok(await inspector.evaluate((element) => element.matches(":focus-within"))));
});

test("each field edits the text, in one step of undo", async (t) => {
  const { app, inspector, field, textBecomes } = await inspect(t, graph, "Relu(");
  await field("Name").fill('a "b"');
  await field("Name").press("Enter");
  const renamed = graph.replace('name("hidden/Relu")', 'name("a \\22b\\22")');
  await textBecomes(renamed);

  await field("Requested device").fill("");
  await inspector.getByRole("option", { name: "/device:CPU:1", exact: true }).click();
  const moved = renamed.replace('Relu(%BiasAdd) device("/device:CPU:0")', 'Relu(%BiasAdd) device("/device:CPU:1")');
  await textBecomes(moved);

  await field("Requested device").fill("");
  await field("TPU cluster").focus();
  await textBecomes(renamed.replace('Relu(%BiasAdd) device("/device:CPU:0")', "Relu(%BiasAdd)"));

  await app.page.keyboard.press("ControlOrMeta+z");
  await textBecomes(moved);
  await app.undo();
  await textBecomes(renamed);
});

test("typing goes on undisturbed while the last edit is read", async (t) => {
  const { app, field, textBecomes } = await inspect(t, graph, "Relu(");
  await field("Name").fill("first");
  await field("TPU cluster").focus();
  await app.page.keyboard.type("clu");
  await eventually(async () => assert.match(await app.text(), /name\("first"\)/));
  await app.settled();
  await app.page.keyboard.type("ster\n");
  await textBecomes(
    graph.replace('name("hidden/Relu") {T = f32}', 'name("first") {T = f32, _tpu_replicate = "cluster"}'),
  );
});

test("a value that would spill is refused and kept; one that is wrong is reported", async (t) => {
  const { app, inspector, field, textBecomes } = await inspect(t, small, "tf.BiasAdd");
  await field("data_format").fill('"NHWC');
  await field("data_format").press("Enter");
  assert.match(await inspector.getByRole("alert").innerText(), /not closed/);
  assert.equal(await field("data_format").inputValue(), '"NHWC');
  assert.equal(await app.text(), small);
  await field("data_format").press("Escape");
  await eventually(async () => assert.equal(await field("data_format").inputValue(), '"NHWC"'));

  await field("data_format").fill('"NHWCC"');
  await field("data_format").press("Enter");
  await inspector.getByText("Invalid", { exact: true }).waitFor();
  await app.assertAccessible(".inspector");
  await inspector.getByRole("button", { name: /NHWC/ }).click();
  await textBecomes(small);
});

test("a loose op with no certain place for an attribute refuses it, and says why", async (t) => {
  const text = "func.func @f(%m: memref<4xf32>) {\n  demo.view %m to offset: [0] : memref<4xf32>\n  return\n}\n";
  const { app, inspector, field } = await inspect(t, text, "demo.view");
  await app.button("Add attribute").click();
  await field("Key of the new attribute").fill("k");
  await field("Key of the new attribute").press("Enter");
  await field("Value of k").fill("1");
  await field("Value of k").press("Enter");
  assert.match(await inspector.getByRole("alert").innerText(), /cannot tell where it takes 'k'/);
  assert.equal(await app.text(), text);
});

test("attributes are added and removed", async (t) => {
  const { app, textBecomes, field } = await inspect(t, small, "tf.Softmax");
  await app.button("Add attribute").click();
  await field("Key of the new attribute").fill("_note");
  await app.page.keyboard.press("Enter");
  await field("Value of _note").fill('"<b>hi</b>"');
  await app.page.keyboard.press("Enter");
  await textBecomes(small.replace("(%scores) {", '(%scores) {_note = "<b>hi</b>", '));
  await app.button("Remove _note").click();
  await textBecomes(small);
});

test("an inherited device says where it comes from", async (t) => {
  const { inspector, field, shows } = await inspect(t, exampleText("mlp.launch.tf.mlir"), "tf.Softmax");
  assert.equal(await field("Requested device").inputValue(), "");
  assert.match(await inspector.innerText(), /\/device:CPU:1\s+Inherited from tf_device.launch/);
  await inspector.locator(".inherited").getByRole("button").click();
  await shows("tf_device.launch");
});

test("an unknown op is not shown as verified, and many users come a few at a time", async (t) => {
  const text = `%v = "a.source"() : () -> i1\n${'"a.sink"(%v) : (i1) -> ()\n'.repeat(1500)}`;
  const { app, inspector } = await inspect(t, text, "a.source");
  await inspector.getByText("Not verified").waitFor();
  await app.button("1,494 more…").click();
  await app.button("1,400 more…").click();
  await inspector.getByText("and 500 more").waitFor();
});

test("it fits a phone", async (t) => {
  const { app, inspector } = await inspect(t, graph, undefined, { ...phone, colorScheme: "dark" });
  await app.page.locator('[data-op="tfg.MatMul"]').first().tap();
  await inspector.getByRole("heading", { name: "tfg.MatMul" }).waitFor();
  assert.ok(await inspector.evaluate((element) => element.scrollWidth <= element.clientWidth));
  await app.assertAccessible(".inspector");
});
