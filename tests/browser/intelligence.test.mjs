import assert from "node:assert/strict";
import test from "node:test";
import { eventually, openApp } from "./harness.mjs";

const text = `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = call @twice(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // here
  return %y : tensor<2xf32>
}
func.func @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %sum = arith.addf %x, %x : tensor<2xf32>
  return %sum : tensor<2xf32>
}
`;

async function open(t) {
  const app = await openApp(t, { text });
  const { page } = app;
  await page.getByTitle("Fold this region", { exact: true }).first().waitFor();
  return {
    app,
    page,
    keyboard: page.keyboard,
    word: (word) => app.editor.getByText(word, { exact: true }),
    textBecomes: (expected) => eventually(async () => assert.equal(await app.text(), expected)),
    cursorReaches: (offset) => eventually(async () => assert.equal((await app.cursor()).head, offset)),
  };
}

test("hover tells of a value, an op and a type", async (t) => {
  const { page, word } = await open(t);
  for (const [target, card] of [
    [word("%sum").last(), /%sum : tensor<2xf32>[\s\S]*arith\.addf/],
    [word("call"), /func\.call[\s\S]*callee/],
    [word("tensor").first(), /builtin\.tensor/],
  ]) {
    await page.mouse.move(0, 0);
    await target.hover();
    await page.getByRole("tooltip").filter({ hasText: card }).waitFor();
  }
});

test("an op is written from completions alone", async (t) => {
  const { app, page, keyboard, textBecomes } = await open(t);
  const pick = async (typed, option) => {
    await keyboard.type(typed);
    await page
      .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
      .getByRole("option", { name: option })
      .first()
      .click();
  };
  await app.selectText("// here");
  await pick("%z = biasad", /^tf\.BiasAdd(?![A-Z])/);
  await pick("%", /^%y/);
  await pick(", %", /^%x/);
  await keyboard.press("End");
  await pick(" {data", /^data_format/);
  await pick("", /NCHW/);
  await pick("} : (ten", /^tensor<2xf32>/);
  await textBecomes(text.replace("// here", '%z = "tf.BiasAdd"(%y, %x) {data_format = "NCHW"} : (tensor<2xf32>'));
});

test("Enter after a whole word breaks the line", async (t) => {
  const { app, page, keyboard, textBecomes } = await open(t);
  await app.selectText("// here");
  await keyboard.type("%c = arith.constant 1 : i");
  await page.getByRole("option", { name: "i16" }).waitFor();
  await keyboard.type("1");
  await page.getByRole("listbox").waitFor({ state: "detached" });
  await keyboard.type("\n");
  await textBecomes(text.replace("// here", "%c = arith.constant 1 : i1\n  "));
});

test("the name under the cursor is marked in its own scope, and leads to its definition", async (t) => {
  const { app, page, keyboard, word, cursorReaches } = await open(t);
  await app.selectText("%x", "addf");
  await eventually(async () => assert.equal(await page.locator(".cm-use").count(), 3));
  await keyboard.press("F12");
  await cursorReaches(text.lastIndexOf("%x:"));
  await keyboard.press("Shift+F12");
  await cursorReaches(text.indexOf("%x, "));
  await word("@twice")
    .first()
    .click({ modifiers: ["ControlOrMeta"] });
  await cursorReaches(text.lastIndexOf("@twice"));
});

test("a rename that clashes is refused with the reason; another is one step of undo", async (t) => {
  const { app, page, keyboard, textBecomes } = await open(t);
  await app.selectText("%y");
  await keyboard.press("F2");
  await page.getByLabel("New name").waitFor();
  await keyboard.type("x\n");
  await page.getByRole("alert").getByText("'%x' is already defined on line 1").waitFor();
  await app.assertAccessible(".editor");
  await keyboard.type("2\n");
  await textBecomes(text.replaceAll("%y", "%x2"));
  await keyboard.press("ControlOrMeta+z");
  await textBecomes(text);
});

test("a region folds, also after an edit above it", async (t) => {
  const { app, page, word } = await open(t);
  await app.replace("// here", '"half.typed"(\n');
  await page.getByTitle("Fold this region", { exact: true }).last().click();
  await word("arith.addf").waitFor({ state: "detached" });
  assert.equal(await word("call").count(), 1);
  await page.getByLabel("folded code").click();
  await word("arith.addf").waitFor();
});
