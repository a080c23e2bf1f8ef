// Real logs of mlir-opt show the changes that their passes made, and no others.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { eventually, openApp } from "./harness.mjs";

const logText = (name) => readFileSync(new URL(`logs/${name}.log`, import.meta.url), "utf8");
const stepsOf = (app) => app.page.getByRole("listbox", { name: "Steps" }).getByRole("option");

async function assertDiff(app, step, expected) {
  await stepsOf(app)
    .nth(step - 1)
    .click();
  await app.showTab("Diff");
  const shown = async (kind) =>
    (await app.page.locator(`.diff .cm-line.diff-${kind}`).allInnerTexts()).map((line) => line.trim());
  await eventually(async () =>
    assert.deepEqual({ removed: await shown("removed"), added: await shown("added") }, expected),
  );
}

test("symbols of one name are each compared with their own last state", async (t) => {
  const app = await openApp(t, { text: logText("nested-modules") });
  await stepsOf(app).nth(5).waitFor();
  assert.deepEqual(await stepsOf(app).evaluateAll((rows) => rows.map((row) => row.dataset.outcome === "unchanged")), [
    false,
    true,
    false,
    true,
    true,
    true,
  ]);

  await app.drop("two-kernels.log", logText("two-kernels"));
  const unused = (kind, axes) => [...axes].map((axis) => `%${kind}_${axis} = gpu.${kind}  ${axis}`);
  const removed = [
    unused("block_id", "xyz"),
    unused("thread_id", "yz"),
    unused("grid_dim", "xyz"),
    unused("block_dim", "xyz"),
  ];
  await assertDiff(app, 2, { removed: removed.flat(), added: [] });
  assert.equal(await app.page.getByText("uncertain").count(), 0);
});

test("a baseline that cannot be told is called uncertain", async (t) => {
  const run = (op) => `// -----// IR Dump After CSE (cse) //----- //\nfunc.func @run() {\n  my.${op}\n  return\n}\n`;
  const app = await openApp(t, { text: run("add") + run("mul") });
  await stepsOf(app).getByText("baseline uncertain").click();
  await app.showTab("Diff");
  await app.page.getByRole("note").getByText("does not say which @run this is").waitFor();
  await app.assertAccessible();
});

test("a name with a dash is no change, and hoisting marks the ops that left the loop", async (t) => {
  const app = await openApp(t, { text: logText("negative-constant") });
  await assertDiff(app, 3, {
    removed: ["%c2_i32 = arith.constant 2 : i32", "%c1_i32 = arith.constant 1 : i32"],
    added: [],
  });

  await app.drop("hoisting.log", logText("hoisting"));
  const hoisted = ["%0 = arith.muli %arg0, %c5_i32 : i32", "%1 = arith.addi %0, %0 : i32"];
  await assertDiff(app, 12, { removed: hoisted, added: hoisted });
  await app.page.locator(".change-badges").getByText("2 moved").waitFor();
  await app.showTab("Graph");
  const moved = app.page.locator("[data-op]", { hasText: "↕ moved" });
  await eventually(async () =>
    assert.deepEqual(await moved.evaluateAll((boxes) => boxes.map((box) => box.dataset.op).sort()), [
      "arith.addi",
      "arith.muli",
    ]),
  );
});
