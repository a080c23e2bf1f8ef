import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const inspectorOf = (app) => app.page.getByRole("region", { name: "Inspector" });

test("drop ResNet-50, see its devices, inspect an op, break an attribute, and show a colleague", async (t) => {
  const app = await openApp(t);
  await app.drop("resnet50.assigned.tfg.mlir", exampleText("resnet50.assigned.tfg.mlir"));
  assert.match(await app.verdict.innerText(), /devices · verified/);

  await app.page.locator("[data-group]").first().waitFor();
  const colours = await app.page
    .getByRole("list", { name: "Legend" })
    .locator(".swatch")
    .evaluateAll((swatches) => swatches.map((swatch) => getComputedStyle(swatch).backgroundColor));
  assert.ok(colours.length >= 2 && new Set(colours).size === colours.length, `legend: ${colours}`);

  await app.selectText("Conv2D(");
  const box = app.page.locator('[data-op="tfg.Conv2D"][data-device]').first();
  await box.waitFor();
  await app.selectText("module");
  await box.click();
  await eventually(async () => assert.equal(await inspectorOf(app).getByLabel(/\bT\b/).first().inputValue(), "f32"));
  assert.match(await inspectorOf(app).innerText(), /strides/);

  await app.replace("f32", "f33", "Conv2D(");
  assert.equal(await app.page.locator(".cm-lintRange-error").innerText(), "f33");
  const problem = await app.problems.innerText();

  const fragment = await app.share();
  assert.match(await app.dialog.innerText(), /chat programs may cut it/);

  const colleague = await openApp(t, { fragment });
  assert.ok((await colleague.text()) === (await app.text()));
  assert.equal(await colleague.problems.innerText(), problem);
  assert.equal(await colleague.page.locator(".cm-lintRange-error").innerText(), "f33");
  await colleague.page.locator('[data-op="tfg.Conv2D"][aria-current][data-problem=error]').waitFor();
  await inspectorOf(colleague).getByText("strides").first().waitFor();
});
