import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, linkTo, openApp } from "./harness.mjs";

const text = `func.func @sum(%n: i32, %c: i1) -> i32 {
  cf.switch %n : i32, [default: ^test(%n : i32), 7: ^done]
^test(%i: i32):
  cf.cond_br %c, ^body, ^done
^body:
  %next = arith.addi %i, %n {note = "<b>x</b>"} : i32
  cf.br ^test(%next : i32)
^lost:
  cf.br ^done
^done:
  return %n : i32
}`;

const valuesOf = (app, selector, attribute) =>
  app.page.locator(selector).evaluateAll((all, name) => all.map((each) => each.getAttribute(name)), attribute);
const labelOf = (app, branch) => app.page.locator(`[data-branch="${branch}"] text`).allTextContents();
const block = (app, name) => app.page.locator(`[data-block="${name}"]`);

test("the control-flow graph labels its branches, and marks the dominators of the selection", async (t) => {
  const app = await openApp(t, { text });
  await app.page.getByRole("radio", { name: "Control flow" }).click();
  await block(app, "^body").waitFor();
  assert.equal(await app.page.locator(":focus").evaluate((radio) => radio.parentElement.textContent), "Control flow");
  assert.deepEqual(await labelOf(app, "entry ^test"), ["default", "%i ← %n"]);
  assert.deepEqual(await labelOf(app, "entry ^done"), ["case 7"]);
  assert.deepEqual(await labelOf(app, "^test ^done"), ["false"]);
  assert.deepEqual(await labelOf(app, "^body ^test"), ["↺ back", "%i ← %next"]);
  assert.deepEqual(await valuesOf(app, "[data-unreachable]", "data-block"), ["^lost"]);

  await block(app, "^body").locator("[data-position='0']").click();
  assert.equal((await app.cursor()).head, text.indexOf("arith.addi"));
  assert.deepEqual(await valuesOf(app, "[data-dominator]", "data-dominator"), ["further", "immediate"]);
  await app.page.keyboard.press("Backspace");
  await app.page.keyboard.press("Enter");
  assert.equal((await app.cursor()).head, text.indexOf("^test(%i:"));

  await app.editor.focus();
  await app.page.keyboard.press("ControlOrMeta+End");
  await app.page.keyboard.press("ArrowUp");
  await eventually(async () => assert.deepEqual(await valuesOf(app, ".block[aria-current]", "data-block"), ["^done"]));
  assert.deepEqual(await valuesOf(app, "[data-dominator]", "data-block"), ["entry"]);
  await app.assertAccessible();
});

test("a link keeps the choice of control flow, which IR without branches ignores", async (t) => {
  const graph = { flow: "control" };
  await block(await openApp(t, { fragment: linkTo({ text, graph }) }), "^body").waitFor();
  const plain = await openApp(t, { fragment: linkTo({ text: "%0 = arith.constant 1 : i32", graph }) });
  await plain.page.locator('[data-op="arith.constant"]').waitFor();
  assert.equal(await plain.page.getByRole("radio", { name: "Control flow" }).count(), 0);
});
