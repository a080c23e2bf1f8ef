import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { eventually, exampleText, linkTo, openApp, siteUrl } from "./harness.mjs";

async function write(app, text) {
  await app.setText(text);
  await app.draftSaved();
}

async function reload(app) {
  await app.page.reload();
  await app.settled();
}

/** The first lines of all drafts, sorted. */
async function drafts(app) {
  await app.button("Drafts").click();
  await app.dialog.getByRole("listitem").first().waitFor();
  const previews = await app.dialog.locator("code").allInnerTexts();
  await app.page.keyboard.press("Escape");
  return previews.sort();
}

test("a draft stays one draft across reloads, and survives one in the instant of an edit", async (t) => {
  const app = await openApp(t);
  await write(app, "// mine");
  await reload(app);
  await write(app, "// all mine");
  assert.deepEqual(await drafts(app), ["// all mine"]);

  await reload(app);
  await Promise.all([
    app.page.waitForEvent("load"),
    app.editor.evaluate((content) => {
      content.cmTile.root.view.dispatch({ changes: { from: 2, insert: " still" } });
      location.reload();
    }),
  ]);
  await app.settled();
  assert.equal(await app.text(), "// still all mine");
});

test("a new visit opens the last draft, though it is many megabytes long", async (t) => {
  const app = await openApp(t);
  const text = `// ${"long ".repeat(20)}\n`.repeat(80_000);
  await app.drop("large.mlir", text);
  await app.draftSaved();
  const later = await openApp(t, { beside: app });
  assert.ok((await later.text()) === text);
});

const openings = {
  link: (app) => app.page.goto(siteUrl + linkTo({ text: "// theirs", name: "other.mlir" })),
  example: (app) => app.choose("Examples", "A placed network"),
  "dropped file": (app) => app.drop("other.mlir", "// theirs"),
  "new text": (app) => app.button("New").click(),
};
for (const [what, open] of Object.entries(openings)) {
  test(`${what}: opening and editing it leaves the draft, and Back returns to it`, async (t) => {
    const app = await openApp(t);
    await app.setText("// mine");
    await open(app);
    await eventually(async () => assert.notEqual(await app.text(), "// mine"));
    await write(app, "// edited");
    assert.equal(new URL(app.page.url()).hash, "");
    await eventually(async () => assert.deepEqual(await drafts(app), ["// edited", "// mine"]));

    await app.page.goBack();
    await eventually(async () => assert.equal(await app.text(), "// mine"));
    await app.button("Drafts").click();
    await app.dialog.getByRole("button", { name: /\/\/ edited/ }).click();
    await eventually(async () => assert.equal(await app.text(), "// edited"));
  });
}

test("two tabs that edit one draft each keep their own", async (t) => {
  const first = await openApp(t);
  await write(first, "// start");
  const second = await openApp(t, { beside: first });
  assert.equal(await second.text(), "// start");
  await write(second, "// second");
  await eventually(async () => assert.deepEqual(await drafts(second), ["// second", "// start"]));

  await reload(first);
  assert.equal(await first.text(), "// start");
  await write(first, "// first");
  await Promise.all([reload(first), reload(second)]);
  assert.deepEqual([await first.text(), await second.text()], ["// first", "// second"]);
  assert.deepEqual(await drafts(first), ["// first", "// second"]);
});

test("a deleted draft can be had back", async (t) => {
  const app = await openApp(t);
  await app.drop("a.mlir", "// a");
  await app.drop("b.mlir", "// b");
  await app.drop("b.mlir", "// b");
  await app.button("Drafts").click();
  await app.button("Delete a.mlir").click();
  await eventually(async () => assert.equal(await app.dialog.getByRole("listitem").count(), 1));
  await app.button("Undo").click();
  await app.dialog.getByRole("button", { name: /^a\.mlir/ }).click();
  await app.opened("a.mlir");
  assert.equal(await app.text(), "// a");
});

test("drafts stored in version 1 open, and those of a later version are passed over", async (t) => {
  const frozen = JSON.parse(readFileSync(new URL("drafts-v1.json", import.meta.url), "utf8"));
  const app = await openApp(t);
  await app.page.evaluate(async ({ database, store, records }) => {
    const opening = indexedDB.open(database);
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction(store, "readwrite");
    for (const [key, value] of Object.entries(records)) transaction.objectStore(store).put(value, key);
    transaction.objectStore(store).put({ version: 2, id: "later", savedAt: Date.now() }, "summary/later");
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, frozen);
  await reload(app);
  await app.opened("kept.mlir");
  assert.equal(await app.text(), "// kept ✓\nmodule {\n}\n");
});

const brokenStorage = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  },
  blocked: () => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(window, "localStorage", { get: refuse });
  },
};
for (const [state, script] of Object.entries(brokenStorage)) {
  test(`storage that is ${state} is said, and the text is not replaced unasked`, async (t) => {
    const app = await openApp(t, { prepare: (page) => page.addInitScript(script) });
    await app.setText("// mine");
    assert.match(await app.page.getByRole("alert").innerText(), new RegExp(`storage is ${state}`));

    const asked = app.page.waitForEvent("dialog").then((question) => question.dismiss());
    await app.choose("Examples", "A placed network");
    await asked;
    assert.equal(await app.text(), "// mine");

    app.page.once("dialog", (question) => question.accept());
    await app.choose("Examples", "A placed network");
    await app.opened("mlp.assigned.tfg.mlir");
  });
}

test("Open reads a file with a BOM and CRLF, and Save downloads the text under its name", async (t) => {
  const app = await openApp(t);
  const text = exampleText("mlp.assigned.tfg.mlir");
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Open").click()]);
  const buffer = Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
  await chooser.setFiles({ name: "model.mlir", mimeType: "text/plain", buffer });
  await app.opened("model.mlir");
  assert.equal(await app.problems.count(), 0);

  const [download] = await Promise.all([app.page.waitForEvent("download"), app.editor.press("ControlOrMeta+s")]);
  assert.equal(download.suggestedFilename(), "model.mlir");
  assert.equal(readFileSync(await download.path(), "utf8"), text);
});

test("a file over the limit is refused, and the text stays", async (t) => {
  const app = await openApp(t, { text: "// open" });
  await app.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(70e6)], "huge.mlir"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  assert.match(await app.page.getByRole("alert").innerText(), /huge\.mlir.*limit of 64 MB/);
  assert.equal(await app.text(), "// open");
});
