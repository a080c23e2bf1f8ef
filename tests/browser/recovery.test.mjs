import assert from "node:assert/strict";
import test from "node:test";
import { eventually, openApp } from "./harness.mjs";

const text = '"my.op"() {a = 1 : i8} : () -> ()';

test("WebAssembly that fails to load is said, the text can still be edited, and a retry recovers", async (t) => {
  let isDown = true;
  const prepare = (page) =>
    page.context().route("**/irpad*.wasm", (route) => (isDown ? route.fulfill({ status: 503 }) : route.continue()));
  const app = await openApp(t, { text, prepare });
  assert.match(await app.page.getByRole("alert").innerText(), /WebAssembly engine could not be loaded/);
  await app.replace("1", "999");
  await app.draftSaved();

  isDown = false;
  await app.button("Try again").click();
  await app.problems.waitFor();
  assert.equal(await app.text(), text.replace("1", "999"));
  assert.equal(await app.notices.count(), 0);
});

test("workers that die without a word are replaced", async (t) => {
  const app = await openApp(t, { text });
  await app.page.locator('[data-op="my.op"]').waitFor();
  assert.equal(app.page.workers().length, 2);
  for (const worker of app.page.workers()) {
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => setTimeout(close))]);
  }
  const edited = `${text.replace("1", "999")}\n"my.other"() : () -> ()`;
  await app.setText(edited);
  assert.equal(await app.problems.count(), 1);
  await app.page.locator('[data-op="my.other"]').waitFor();
  assert.equal(await app.text(), edited);
});

for (const [how, death] of Object.entries({ "without a word": "close()", "with an error": "throw new Error()" })) {
  test(`a layout worker that dies at work, ${how}, restarts by itself`, async (t) => {
    const app = await openApp(t, { text });
    await app.page.locator('[data-op="my.op"]').waitFor();
    const worker = app.page.workers().find((each) => each.url().includes("layout"));
    await worker.evaluate(`self.postMessage = () => void setTimeout(() => { ${death}; }); 0`);
    app.page.removeAllListeners("pageerror");
    await app.setText(`${text}\n"my.other"() : () -> ()`);
    await app.page.locator('[data-op="my.other"]').waitFor();
  });
}

test("an engine that keeps failing on a text says so, and takes the next text", async (t) => {
  const trap = `const encode = TextEncoder.prototype.encodeInto;
    TextEncoder.prototype.encodeInto = function (text, bytes) {
      if (text.includes("fatal")) throw new WebAssembly.RuntimeError("unreachable");
      return encode.call(this, text, bytes);
    };`;
  const prepare = (page) =>
    page.context().route("**/engine.worker.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: trap + (await response.text()) });
    });
  const app = await openApp(t, { text, prepare });
  await app.setText("fatal");
  assert.match(await app.page.getByRole("alert").innerText(), /engine failed on this text/);
  assert.equal(await app.text(), "fatal");

  await app.setText(text);
  await eventually(async () => assert.match(await app.verdict.innerText(), /2 ops/));
  assert.equal(await app.notices.count(), 0);
});

test("a view or a dialog that does not download leaves the problems alone, and a reload keeps the text", async (t) => {
  const prepare = (page) => page.route(/(attributes-view|help-dialog)-\w+\.js/, (route) => route.abort());
  const app = await openApp(t, { text, view: "attributes", prepare });
  assert.match(await app.page.getByRole("alert").innerText(), /could not be loaded: a part of the page did not/);
  await app.replace("1", "999");
  assert.equal(await app.problems.count(), 1);

  await app.page.keyboard.press("F1");
  await app.notices.waitFor();
  await app.page.unrouteAll();
  await app.notices.getByRole("button", { name: "Reload the page" }).click();
  await app.page.getByRole("table").waitFor();
  assert.equal(await app.text(), text.replace("1", "999"));
});
