import assert from "node:assert/strict";
import test from "node:test";
import { eventually, openApp } from "./harness.mjs";

test("sparse values are marked in the graph, and drawn in the inspector", async (t) => {
  const asked = [];
  const app = await openApp(t, { prepare: (page) => page.on("request", (request) => asked.push(request.url())) });
  const { page } = app;
  await page.locator('[data-op="tf.MatMul"]').waitFor();
  assert.ok(!asked.some((url) => url.includes("graph-layers")), "a graph with no marks loads no code for them");

  await app.choose("Examples", "Sparse values");
  await eventually(async () => assert.equal(await page.locator("[data-look=beaded]").count(), 2));
  assert.match(await page.getByRole("list", { name: "Legend" }).innerText(), /sparse\s+1/);

  const inspector = page.getByRole("region", { name: "Inspector" });
  const cells = inspector.getByRole("table", { name: "The tensor it stands for" }).locator("tbody td");
  const tensorBecomes = (expected) =>
    eventually(async () => assert.equal((await cells.allInnerTexts()).map(Number).join(""), expected));
  await app.selectText("tf.MatMul");
  await tensorBecomes("050000000310040");
  await app.assertAccessible();

  await app.replace("0.0>", "9.0>");
  await app.selectText("tf.MatMul");
  await tensorBecomes("959999999319949");
  await app.replace("[1, 4]", "[1, 5]");
  await app.selectText("tf.MatMul");
  await inspector.getByText("an index lies outside the shape").waitFor();

  await inspector.getByRole("button", { name: "%shape" }).press("Enter");
  await inspector.getByRole("heading", { name: "tf.Const", exact: true }).waitFor();
  const text = await app.text();
  assert.ok(
    text
      .slice(0, (await app.cursor()).from)
      .split("\n")
      .at(-1)
      .includes("%shape ="),
  );
});

test("values carry their layouts, and a change of layout its communication", async (t) => {
  const { page } = await openApp(t, {
    colorScheme: "dark",
    text: `sdy.mesh @m = <["x"=2, "y"=2]>
      func.func @f(%a: tensor<4x4xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {"y"}]>}) {
        %0 = sdy.reshard %a <@m, [{"x"}, {}]> : tensor<4x4xf32>
        %1 = sdy.reshard %0 <@m, [{"x"}, {}]> : tensor<4x4xf32>
        return
      }`,
  });
  const valuesOf = (name) =>
    page.locator(`[${name}]`).evaluateAll((all, key) => all.map((it) => it.getAttribute(key)), name);
  await eventually(async () => assert.deepEqual(await valuesOf("data-layout"), ["[x, y]", "[x, *]", "[x, *]"]));
  assert.deepEqual(await valuesOf("data-communication"), ["all-gather over y"]);
  await page.getByRole("list", { name: "Legend" }).getByText("1 predicted collective, 32 B on each device").waitFor();
});
