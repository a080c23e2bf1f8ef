import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp, phone } from "./harness.mjs";

const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const region = (app) => app.page.getByRole("region", { name: "Sharding", exact: true });
const devices = (within) => within.getByRole("group", { name: "Devices of the mesh" });
const tiles = (within) => within.getByRole("group", { name: "Tiles of the tensor" });
const namesOf = (cells) => cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel));
const lit = (group, names) =>
  eventually(async () => assert.deepEqual(await namesOf(group.locator("[data-state=lit]")), names));

test("a DTensor value is drawn in the inspector, and resharded from there", async (t) => {
  const text = exampleText("dtensor-mlp.2-layouts.mlir");
  const app = await openApp(t, { fragment: "#example=dtensor" });
  await app.selectText("%5 =");
  const picture = region(app);
  await shows(picture, /Rows split over batch, columns whole on every device; copied along model\./);
  await shows(picture, /Local shape\s+4 × 16\s+Per device\s+256 B\s+Replication\s+2 copies/);
  await shows(tiles(picture), /0, 1\s+\[0:4, 0:16\][\s\S]*2, 3\s+\[4:8, 0:16\]/);

  await tiles(picture).getByRole("button").nth(1).hover();
  await lit(devices(picture), ["Device 2 holds [4:8, 0:16]", "Device 3 holds [4:8, 0:16]"]);
  await devices(picture).getByRole("button").nth(1).hover();
  await lit(tiles(picture), ["devices 0, 1 [0:4, 0:16]"]);
  await shows(picture, /Device 1 \(batch = 0, model = 1\) holds .*device:CPU:1/);
  await app.assertAccessible(".inspector");

  // The axis leaves the rows, both in the op and on the argument that it labels.
  await picture.getByLabel("Split columns over").selectOption("batch (2)");
  await shows(picture, /Rows whole on every device, columns split over batch/);
  const lines = text.split("\n");
  const turned = (line) => line.replace("specs:batch,unsharded,", "specs:unsharded,batch,");
  assert.equal(await app.text(), lines.with(2, turned(lines[2])).with(9, turned(lines[9])).join("\n"));
  await app.undo();
  assert.equal(await app.text(), text);

  await app.selectText("%22 =");
  await shows(picture, /Every device holds a copy[\s\S]*all-gather over batch/);
  await picture.getByRole("button", { name: "Enlarge" }).click();
  await shows(
    app.page.locator(".sharding-list [aria-current=true]"),
    /%22 Relayout\s+replicated\s+all-gather over batch/,
  );
});

test("a JAX dump's values are listed and drawn, by keyboard too, and so is an attribute", async (t) => {
  const text = exampleText("jax-mlp.sdy.generic.mlir");
  const app = await openApp(t, { fragment: "#example=jax", colorScheme: "dark" });
  await app.showTab("Devices");
  const picture = region(app);
  await shows(picture, /%arg1[\s\S]*Rows split over data/);
  await shows(app.page.getByRole("region", { name: "Meshes" }), /@mesh data=2 × model=4\s+8 devices · 14 values/);

  await app.page.getByRole("region", { name: "Sharded values" }).getByRole("button", { name: /%8/ }).click();
  await shows(picture, /Rows split over data, columns split over model\./);
  await devices(picture).getByRole("button").first().focus();
  for (const key of ["ArrowDown", "ArrowRight"]) await app.page.keyboard.press(key);
  await lit(tiles(picture), ["device 5 [8:16, 64:128]"]);
  for (const key of ["Tab", "End"]) await app.page.keyboard.press(key);
  await lit(devices(picture), ["Device 7 holds [8:16, 192:256]"]);
  await app.assertAccessible(".devices");

  await picture.getByLabel("Split rows over").selectOption("model, then data (8)");
  await shows(picture, /Local shape\s+2 × 256/);
  assert.equal(await app.text(), text.replace('[{"data"}, {"model"}]', '[{"model", "data"}, {}]'));

  await app.showTab("Attributes");
  await app.selectText("sdy.sharding<", '{"data"}, {}]');
  const details = app.page.getByRole("region", { name: "Selected attribute or type" });
  await shows(details, /columns split over model[\s\S]*Local shape\s+128 × 64/);
  await app.page.getByLabel("Scratch line").fill('"{devices=[2,1,4]<=[8] last_tile_dims={unreduced}}"');
  await shows(details, /Rows split 2 ways[\s\S]*Partial\s+4 terms/);
});

test("1,024 devices and four dimensions fit on a phone", async (t) => {
  const text = `sdy.mesh @m = <["x"=4, "y"=16, "z"=16]>
func.func @f(%a: tensor<7x3x64x64xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}, {"z"}, {"y"}]>}) { return }`;
  const app = await openApp(t, { text, ...phone });
  await app.showTab("Devices");
  const picture = region(app);
  await shows(picture, /Local shape\s+up to 2 × 3 × 4 × 4/);
  assert.equal(await tiles(picture).locator("button").count(), 1024);
  await devices(picture).locator("button").nth(1022).focus();
  await lit(tiles(picture), ["device 1022 [6:7, 0:3, 56:60, 60:64]"]);
  assert.equal(await picture.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);
});

test("TensorFlow's XlaSharding is drawn, and an edit keeps both its attributes in the binary form", async (t) => {
  const rows = String.raw`"\08\03\1A\02\02\01\22\02\00\01"`;
  const text = `func.func @f(%x: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %0 = "tf.XlaSharding"(%x) <{_XlaSharding = ${rows}, sharding = ${rows}}> : (tensor<8x4xf32>) -> tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}`;
  const app = await openApp(t, { text });
  await app.selectText("%0 =");
  await shows(tiles(region(app)), /\[0:4, 0:4\][\s\S]*\[4:8, 0:4\]/);
  await region(app).getByLabel("Split columns over").selectOption({ index: 1 });
  await shows(tiles(region(app)), /\[0:8, 0:2\][\s\S]*\[0:8, 2:4\]/);
  assert.equal(await app.text(), text.replaceAll(rows, String.raw`"\08\03\1A\02\01\02J\01\02R\01\00"`));
});
