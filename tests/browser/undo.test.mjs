// Edits that are made outside the editor: each is made once, can be undone, and is in what is saved.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, exampleText, linkTo, openApp } from "./harness.mjs";

const shows = (app, text) => eventually(async () => assert.equal(await app.text(), text));
const undo = (app) => app.page.keyboard.press("ControlOrMeta+z");
const redo = (app) => app.page.keyboard.press("ControlOrMeta+Shift+Z");
const dialectOf = (app) => app.page.locator('.cm-content[aria-label="Dialect text"]');
const dialectText = (app) => dialectOf(app).evaluate((content) => content.cmTile.root.view.state.doc.toString());

/** As slow as a hand, so that the second click finds the page as the first has left it. */
async function doubleClick(app, button) {
  await button.hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await sleep(200);
    await app.settled();
  }
}

const twoTypos = `%one = arith.constant 1 : i32
%b = arith.addi %one, %onee : i32
%c = arith.addi %one, %onee : i32`;

test("a double click applies one fix, which is undone and redone from where the focus is left", async (t) => {
  const app = await openApp(t, { text: twoTypos });
  await doubleClick(app, app.button("Replace with '%one'").first());
  const mended = twoTypos.replace("%onee", "%one");
  assert.equal(await app.text(), mended);
  await undo(app);
  await shows(app, twoTypos);
  await redo(app);
  await shows(app, mended);
});

async function inspect(t, text) {
  const app = await openApp(t, { fragment: linkTo({ text, selection: 1 }) });
  return [app, app.page.getByRole("region", { name: "Inspector" })];
}

test("the inspector's cross removes one attribute, and undo brings it back", async (t) => {
  const text = '"my.op"() {a = 1, b = 2} : () -> ()';
  const [app] = await inspect(t, text);
  await doubleClick(app, app.button("Remove a"));
  await shows(app, text.replace("a = 1, ", ""));
  await undo(app);
  await shows(app, text);
});

test("Save has what is being typed in the inspector, or says that it has not", async (t) => {
  const [app, inspector] = await inspect(t, '"my.op"() {a = 1} : () -> ()');
  const field = inspector.getByRole("textbox", { name: "a", exact: true });
  await field.fill("2");
  assert.match((await app.save()).text, /a = 2/);
  await field.fill("3");
  assert.match((await app.save(() => app.button("Save").click())).text, /a = 3/);
  await field.fill("[4");
  assert.match((await app.save()).text, /a = 3/);
  await app.notices.getByText("a was not set to “[4”").waitFor();
});

test("a value of several lines is edited with its comments", async (t) => {
  const text = '"my.op"() {a = [\n  1, // rows\n  2 // columns\n]} : () -> ()';
  const [app, inspector] = await inspect(t, text);
  const field = inspector.getByRole("textbox", { name: "a", exact: true });
  await field.fill((await field.inputValue()).replace("2", "3"));
  await field.press("Enter");
  await shows(app, text.replace("2", "3"));
});

test("undo after Apply brings back the text and leaves the pipeline, and a double click is one Apply", async (t) => {
  const text = exampleText("tidy.mlir");
  const app = await openApp(t, { text, view: "passes" });
  const pipeline = app.page.getByLabel("Pipeline", { exact: true });
  await pipeline.pressSequentially("cse");
  for (const focus of [async () => {}, () => pipeline.focus()]) {
    await app.settled();
    await app.button("Apply to the text").dblclick();
    await app.notices.getByText("The text is now the result").waitFor();
    await app.settled();
    assert.equal(await app.notices.count(), 1);
    await focus();
    await undo(app);
    await shows(app, text);
    assert.equal(await pipeline.inputValue(), "cse");
  }

  await pipeline.pressSequentially(",");
  await undo(app);
  assert.doesNotMatch(await pipeline.inputValue(), /,/, "typing in a field is that field's to undo");
});

test("undo after a lesson's Reset brings back the dialect too, and follows the latest edit", async (t) => {
  const app = await openApp(t, { fragment: "#lesson=dialect/2" });
  await app.showTab("Dialect");
  await app.setText("// my text");
  await dialectOf(app).press("ControlOrMeta+Home");
  const starter = await dialectText(app);
  await app.page.keyboard.insertText("// my dialect\n");
  await app.button("Reset").click();
  await eventually(async () => assert.equal(await dialectText(app), starter));

  await undo(app);
  await shows(app, "// my text");
  assert.equal(await dialectText(app), `// my dialect\n${starter}`);

  await dialectOf(app).press("ControlOrMeta+Home");
  await app.page.keyboard.insertText("// more\n");
  await app.showTab("Dialect");
  await undo(app);
  assert.deepEqual([await app.text(), await dialectText(app)], ["// my text", `// my dialect\n${starter}`]);
});

test("a pass that is added with the mouse is undone", async (t) => {
  const app = await openApp(t, { text: exampleText("tidy.mlir"), view: "passes" });
  const pipeline = app.page.getByLabel("Pipeline", { exact: true });
  await app.page.getByRole("button", { name: /^cse/ }).click();
  await eventually(async () => assert.equal(await pipeline.inputValue(), "cse"));
  await undo(app);
  await eventually(async () => assert.equal(await pipeline.inputValue(), ""));
});
