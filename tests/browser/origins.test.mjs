import assert from "node:assert/strict";
import test from "node:test";
import { inflateSync } from "node:zlib";
import { eventually, exampleText, linkTo, openApp } from "./harness.mjs";

const [train, program] = [exampleText("jax-train.mlir"), exampleText("train.py")];
const stateIn = (fragment) => JSON.parse(inflateSync(Buffer.from(fragment.slice("#v1=".length), "base64url")));

test("a Python file and the ops light each other up, and it is in a link only on request", async (t) => {
  const app = await openApp(t, { text: train, permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = app;
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "train.py", mimeType: "", buffer: Buffer.from(program) });
  const pane = page.getByRole("region", { name: "Source file" });
  await pane.locator(".source-counts span").first().waitFor();
  await page.locator(".constant-fold", { hasText: "#loc lines" }).waitFor();
  assert.equal(await app.text(), train);

  await pane.locator(".cm-line", { hasText: 'name="up"' }).click();
  await app.editor.locator(".cm-highlighted", { hasText: "dot_general" }).first().waitFor();
  await page.getByRole("list", { name: "Legend" }).getByText("train.py:12").waitFor();
  await app.button("Next op of this line").click();
  await pane.locator(".cm-highlighted", { hasText: "nn.Dense(2048" }).waitFor();
  assert.match(
    await page.locator(".call-stack li").first().innerText(),
    /^train.py:12 in Block.__call__\nh = nn.Dense/,
  );
  await app.assertAccessible();

  assert.equal(stateIn(await app.share()).sources, undefined);
  await app.dialog.getByRole("checkbox").check();
  await eventually(async () => {
    const link = await app.dialog.getByLabel("Link", { exact: true }).inputValue();
    assert.deepEqual(stateIn(new URL(link).hash).sources, [{ name: "train.py", text: program }]);
    // The clipboard follows the box, or it would keep a link with the file after the box is cleared.
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  });
  await page.keyboard.press("Escape");
  await app.choose("Examples", "Two devices");
  await pane.waitFor({ state: "detached" });
});

test("the example's file does not pass for that of a pasted dump", async (t) => {
  const app = await openApp(t, { fragment: "#example=jax-train" });
  const pane = app.page.getByRole("region", { name: "Source file" });
  await pane.locator(".source-counts span").first().waitFor();
  await app.setText('"a.op"() : () -> () loc("train.py":3:1)');
  await pane.waitFor({ state: "detached" });
});

test("a diff finds the change in a long signature, and folds the rest of the line", async (t) => {
  const text = train.replace(/(%arg3: .*?)\[\{"model"\}, \{\}\]/, '$1[{}, {"data"}]');
  const app = await openApp(t, { fragment: linkTo({ text, view: "diff", compared: { name: "good", text: train } }) });
  const added = app.page.locator(".cm-line.diff-added");
  await added.locator(".diff-word").first().waitFor();
  assert.match(await added.innerText(), /%arg3: .*block1/s);
  assert.match((await added.locator(".diff-word").allInnerTexts()).join(""), /"data"/);
  assert.doesNotMatch(await added.innerText(), /%arg9/);
});
