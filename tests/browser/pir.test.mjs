import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const region = (app, name) => app.page.getByRole("region", { name, exact: true });
const legendOf = (app) => app.page.getByRole("list", { name: "Legend" });
const textBecomes = (app, text) => eventually(async () => assert.equal(await app.text(), text));

test("the small network shows its gradients and weights, and is edited in PIR's spelling", async (t) => {
  const app = await openApp(t, { fragment: "#example=pir-network" });
  const text = exampleText("network.pir");
  const syntax = app.page.getByRole("combobox", { name: "Syntax" });
  await shows(syntax.locator(":checked"), /Paddle PIR, detected/);
  await shows(app.editor.locator(".syntax-op").first(), /^"pd_op.data"$/);
  await shows(legendOf(app), /gradient stops\s+3\s+persistable\s+3 · 813.1 kB\s+gradient flows\s+7/);

  await app.page.locator('[data-op="pd_op.relu"]').click();
  const inspector = region(app, "Inspector");
  await shows(inspector, /Verified.*gradient stops/s);
  await inspector.getByLabel("stop_gradient", { exact: true }).fill("[false]");
  await app.page.keyboard.press("Enter");
  await textBecomes(app, text.replace("(%3) {stop_gradient:[true]}", "(%3) {stop_gradient:[false]}"));
  await shows(legendOf(app), /gradient flows\s+8/);

  await app.selectText("%4", "(%7) =");
  await app.page.keyboard.press("F12");
  await eventually(async () => assert.equal((await app.cursor()).from, text.indexOf("%4")));

  await syntax.selectOption("MLIR");
  await shows(app.verdict, /error/);
  await syntax.selectOption("Paddle PIR");
  await shows(app.verdict, /^16 ops · 1 device · verified$/);
  const shared = await openApp(t, { fragment: await app.share() });
  assert.equal(await shared.page.getByRole("combobox", { name: "Syntax" }).inputValue(), "pir");
});

test("the lowered program shows its devices and transfers, and is shown as MLIR", async (t) => {
  const app = await openApp(t, { fragment: "#example=pir-lowered" });
  assert.equal(await app.page.locator('[data-op="multiclass_nms3(phi_kernel)"]').getAttribute("data-device"), "cpu");
  await app.showTab("Devices");
  await app.selectText("shape(phi_kernel)");
  await shows(region(app, "Why there?"), /runs on\s+gpu:0.*leaves a result on\s+cpu/s);
  await shows(region(app, "Transfers"), /921.6 kB\s+1 edge.*302.4 kB\s+3 edges/s);

  await app.button("Show as MLIR").click();
  await shows(app.dialog.getByRole("row", { name: /box_head/ }), /\(%2\) = "builtin.parameter".*%2 = "pir.parameter"/s);
  await app.assertAccessible();
  await app.button("Open as a new draft").click();
  await app.opened("lowered.mlir");
  assert.match(await app.text(), /^"builtin.module"/);
  assert.equal(await app.problems.count(), 0);
  assert.equal(await app.button("Show as MLIR").count(), 0);
});

test("the distributed program shows its tiles, and a change of them rewrites every mention", async (t) => {
  const app = await openApp(t, { fragment: "#example=pir-distributed" });
  await shows(legendOf(app), /2 predicted collectives/);
  await app.showTab("Devices");
  await app.selectText('"pd_op.matmul"', "(%6) =");
  const sharding = region(app, "Sharding");
  await sharding.getByRole("button", { name: "Device 3 holds one term of [4:8, 0:512]" }).waitFor();

  await sharding.getByRole("combobox", { name: "Split columns over" }).selectOption({ label: "axis 1 (2)" });
  await shows(sharding, /Local shape\s+4 × 256/);
  await app.settled();
  assert.doesNotMatch(await app.text(), /partial\(|Partial\(/);
  assert.equal(await app.problems.count(), 0);
});

test("an op of Paddle's is completed, explained and checked", async (t) => {
  const app = await openApp(t, { fragment: "#example=pir-network" });
  const text = exampleText("network.pir");
  // Hover is loaded at the pointer's first move, which is too late for that move.
  await eventually(async () => {
    await app.page.mouse.move(0, 0);
    await app.editor.locator(".syntax-op", { hasText: "pd_op.matmul" }).first().hover();
    await app.page.getByRole("tooltip").waitFor({ timeout: 1000 });
  });
  await shows(app.page.getByRole("tooltip"), /operands\s+x, y.*attributes\s+transpose_x, transpose_y/s);

  await app.replace(",transpose_y:false", "");
  await shows(app.problems, /needs the attribute 'transpose_y'/);
  const options = app.page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  await app.page.keyboard.type(",tr");
  await options.getByRole("option", { name: /^transpose_y/ }).click();
  await app.page.keyboard.type("t");
  await options.getByRole("option", { name: /^true/ }).click();
  await textBecomes(app, text.replace("transpose_y:false", "transpose_y:true"));
  await shows(app.problems, /pd_op.matmul.*(784.*256|256.*784)/s);
  await shows(app.verdict, /1 warning/);
});
