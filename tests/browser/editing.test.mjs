import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const valid = `// A comment.
func.func @double(%value: i32) -> i32 {
  %sum = arith.addi %value, %value : i32
  return %sum : i32
}
`;
const misspelt = valid.replace("%value, %value", "%value, %valeu");

test("the page opens on a verified example with two devices", async (t) => {
  const app = await openApp(t);
  assert.equal(await app.text(), exampleText("two-devices.mlir"));
  assert.match(await app.verdict.innerText(), /^10 ops · 2 devices · verified/);
  assert.equal(await app.problems.count(), 0);
  assert.equal(await app.page.locator(".editor .syntax-op").nth(1).innerText(), '"tf.Relu"');
});

test("a fault is underlined and listed as it is typed, after any characters, and leaves when mended", async (t) => {
  const app = await openApp(t, { text: valid.replace("A comment", "🧪 é") });
  await app.replace("%value", "%valeu", ", %value");
  assert.equal(await app.page.locator(".cm-lintRange-error").innerText(), "%valeu");
  assert.match(await app.problems.innerText(), /%valeu.*3:29/s);
  assert.match(await app.verdict.innerText(), /1 error/);

  await app.replace("%valeu", "%value");
  assert.equal(await app.page.locator(".cm-lintRange-error").count(), 0);
  assert.equal(await app.problems.count(), 0);
});

test("a click on a problem, or F8, selects its range", async (t) => {
  const text = misspelt.replace("return %sum", "return %total");
  const app = await openApp(t, { text });
  const selected = async () => {
    const { from, to } = await app.cursor();
    return text.slice(from, to);
  };
  await app.problems.nth(1).getByRole("button").first().click();
  assert.equal(await selected(), "%total");
  await app.page.keyboard.press("F8");
  assert.equal(await selected(), "%valeu");
  await app.page.keyboard.press("Shift+F8");
  assert.equal(await selected(), "%total");
});

test("a note leads to the other place", async (t) => {
  const text = valid.replace("  return", "  %sum = arith.muli %value, %value : i32\n  return");
  const app = await openApp(t, { text });
  await app.page.locator(".problem-note").click();
  assert.equal((await app.cursor()).from, text.indexOf("%sum"));
});

test("a fix is one click and one step of undo", async (t) => {
  const app = await openApp(t, { text: misspelt });
  await app.page
    .locator(".problem-actions")
    .getByRole("button", { name: /%value/ })
    .click();
  assert.equal(await app.text(), valid);
  await app.undo();
  assert.equal(await app.text(), misspelt);
});

test("a fix for an older text is refused", async (t) => {
  const app = await openApp(t, { text: misspelt });
  await app.editor.evaluate((content) => {
    content.cmTile.root.view.dispatch({ changes: { from: 0, insert: "\n\n" } });
    document.querySelector(".problem-actions button").click();
  });
  assert.match(await app.notices.innerText(), /text changed/);
  assert.equal(await app.text(), `\n\n${misspelt}`);
});

test("thousands of problems are listed a page at a time", async (t) => {
  const ops = Array.from({ length: 3000 }, (_, i) => `"my.op"() {a = ${300 + i} : i8} : () -> ()\n`);
  const app = await openApp(t, { text: ops.join("") });
  assert.match(await app.verdict.innerText(), /3,000 errors/);
  assert.equal(await app.problems.count(), 100);
  await app.button("Next").click();
  assert.match(await app.problems.first().innerText(), /101:\d+/);
  await app.selectText("3299");
  await eventually(async () => assert.match(await app.problems.last().innerText(), /3000:\d+/));
});

test("Why? explains a problem, and its examples open without losing the text", async (t) => {
  const app = await openApp(t, { text: valid });
  await app.replace("%value", "%valeu", ", %value");
  const code = await app.problems.locator("code").innerText();
  for (const [example, problems] of [
    ["Failing", 1],
    ["Mended", 0],
  ]) {
    await app.button("Why?").first().click();
    assert.equal(await app.dialog.getByRole("heading").first().innerText(), code);
    await app.dialog.getByLabel(`${example} example`).getByRole("button").click();
    await app.opened(`${code}.${example.toLowerCase()}.mlir`);
    assert.equal(await app.problems.filter({ hasText: code }).count(), problems);
    await app.button("Back to it").click();
    await app.opened("shared.mlir");
    assert.equal(await app.text(), misspelt);
  }
});

test("printing in another form is one step of undo", async (t) => {
  const app = await openApp(t, { text: valid });
  await app.choose("Print as", "Generic form");
  await eventually(async () => assert.match(await app.text(), /"arith\.addi"\(%arg0, %arg0\)/));
  assert.doesNotMatch(await app.text(), /loc\(/);
  await app.choose("Print as", "Custom form");
  await eventually(async () => assert.match(await app.text(), /arith\.addi %arg0, %arg0 : i32/));
  await app.undo();
  await app.undo();
  assert.equal(await app.text(), valid);
});

test("printing keeps the locations that the text gives", async (t) => {
  const app = await openApp(t, { text: valid.replace("%value : i32", '%value : i32 loc("layer/sum")') });
  await app.choose("Print as", "Generic form");
  await eventually(async () => assert.match(await app.text(), /"arith\.addi"/));
  assert.match(await app.text(), /loc\("layer\/sum"\)/);
});

test("printing is not offered while part of the text cannot be read", async (t) => {
  const app = await openApp(t, { text: valid.replace("arith.addi", "arith.addi ]") });
  await app.button("Print as").click();
  assert.equal(await app.page.getByRole("menuitem", { name: /cannot be read/, disabled: true }).count(), 2);
});

test("a line of megabytes is coloured, searched and edited", async (t) => {
  const app = await openApp(t);
  const line = `"my.constant"() {value = dense<"0x${"0A1B".repeat(1e6)}"> : tensor<2000000xi8>, last = 1} : () -> ()\n`;
  await app.drop("long.mlir", line);
  assert.equal(await app.page.locator(".editor .syntax-op").innerText(), '"my.constant"');
  assert.ok((await app.editor.innerText()).length < 100_000);
  await app.button("Find in the text").click();
  await app.page.getByRole("textbox", { name: "Find" }).pressSequentially("last");
  await app.page.keyboard.press("Enter");
  assert.equal((await app.cursor()).from, line.indexOf("last"));
  await app.replace("2000000", "7");
  assert.equal(await app.problems.count(), 1);
});
