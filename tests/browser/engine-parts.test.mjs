import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const skip =
  !existsSync(new URL("../../build/module/site/irpad.opening.wasm", import.meta.url)) && "a quick build has one module";

/** The requests for files that match `pattern` fail until `network.isDown` is false. */
async function openWithout(t, pattern) {
  const network = { isDown: true, asked: [] };
  const prepare = (page) =>
    page.context().route(pattern, (route) => {
      network.asked.push(basename(route.request().url()));
      return network.isDown ? route.abort() : route.continue();
    });
  const app = await openApp(t, { prepare });
  await app.page.locator('[data-op="tf.MatMul"]').waitFor();
  return { app, network };
}

const failsToLoad = (app) => app.page.getByRole("alert").getByText("could not be downloaded").first().waitFor();

test("a table is downloaded when a text needs it, and if that fails, a retry recovers", async (t) => {
  const { app, network } = await openWithout(t, "**/*.table.txt");
  assert.deepEqual(network.asked, []);
  await app.replace("tf.Relu", "tf.Tanh");
  await failsToLoad(app);
  network.isDown = false;
  await app.button("Try again").first().click();
  await app.page.locator('[data-op="tf.Tanh"]').waitFor();
  assert.deepEqual(new Set(network.asked), new Set(["tensorflow.table.txt"]));

  network.asked = [];
  await app.setText(exampleText("network.pir"));
  await eventually(async () => assert.match(await app.verdict.innerText(), /^16 ops · 1 device · verified$/));
  assert.deepEqual(network.asked, ["paddle.table.txt"]);
});

test("the first graph shows without the whole code, which a view then asks for", { skip }, async (t) => {
  const { app, network } = await openWithout(t, "**/irpad.wasm");
  // The editor's own questions, which a move of the pointer sets off, do not need it either.
  await app.page.mouse.move(5, 5);
  await app.page.locator('.fold-marker[title="Fold this region"]').first().waitFor({ state: "attached" });
  await app.showTab("Passes");
  await failsToLoad(app);
  network.isDown = false;
  await app.button("Try again").click();
  await app.page.getByRole("tabpanel").getByText("cse", { exact: true }).waitFor();
});
