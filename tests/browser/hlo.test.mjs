import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));

test("compiled HLO shows its fusions and its names, and a dump folder opens as steps", async (t) => {
  const app = await openApp(t, { fragment: "#example=hlo" });
  const text = exampleText("layer.hlo");
  await shows(app.page.getByRole("combobox", { name: "Syntax" }).locator(":checked"), /XLA HLO, detected/);
  await shows(app.editor.locator(".syntax-op").first(), /^parameter$/);
  await app.page.locator('[data-op="hlo.maximum"]').waitFor();
  assert.equal(await app.page.locator('[data-group="hlo.fusion"]').count(), 2);
  await app.page.locator("svg").getByText("params/up", { exact: true }).waitFor();
  await app.selectText("%param.1 =");
  await shows(app.page.getByRole("region", { name: "Inspector", exact: true }), /Tensor 16 × 64, 4 tiles/);

  const file = (state, content) => ({
    name: `module_0001.jit_layer.${state}.txt`,
    mimeType: "",
    buffer: Buffer.from(content),
  });
  await app.page
    .locator("input[type=file]")
    .setInputFiles([
      file("cpu_after_optimizations", text.replace("maximum(", "minimum(")),
      file("cpu_after_optimizations-buffer-assignment", "BufferAssignment:"),
      file("before_optimizations", text),
    ]);
  await app.opened("module_0001.jit_layer.hlo");
  await shows(app.page.getByRole("listbox", { name: "Steps" }), /Before optimizations.*After optimizations/s);
  await shows(app.notices.last(), /leaves out 1 file/);
});
