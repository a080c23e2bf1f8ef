import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { eventually, linkTo, openApp } from "./harness.mjs";
import { serveSite, siteFolder } from "./site.mjs";

const text = '"my.op"() {a = 999 : i8} : () -> ()';

/** Visits a copy of the site, on a server of its own, and waits until the browser has stored it. */
async function visitOwnSite(t, prepareFolder) {
  const folder = mkdtempSync(join(tmpdir(), "irpad-site-"));
  cpSync(siteFolder, folder, { recursive: true });
  prepareFolder?.(folder);
  const server = await serveSite(folder);
  t.after(() => {
    server.stop();
    rmSync(folder, { recursive: true });
  });
  const app = await openApp(t, { url: server.url, serviceWorkers: "allow" });
  await eventually(async () => assert.ok(await app.page.evaluate(() => navigator.serviceWorker.controller !== null)));
  return { app, folder, server };
}

/** Replaces the release in `folder` by another, as publishing does, and gives the two names. */
function publish(folder) {
  const [before, after] = [readdirSync(folder).find((name) => name.startsWith("release-")), "release-next"];
  renameSync(join(folder, before), join(folder, after));
  for (const file of ["index.html", "service-worker.js"].map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(before, after));
  }
  return { before, after };
}

const releasesLoaded = (app) =>
  app.page.evaluate(() => [
    ...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/release-\w+/) ?? [])),
  ]);

test("after one visit, links, examples and every view open with the server stopped", async (t) => {
  const { app: first, server } = await visitOwnSite(t);
  server.stop();

  const app = await openApp(t, { url: server.url, beside: first, fragment: linkTo({ text }) });
  assert.equal(await app.text(), text);
  assert.equal(await app.problems.count(), 1);

  await app.page.goto(`${server.url}#example=resnet50`);
  await app.opened("resnet50");
  await app.page.locator("[data-group]").first().waitFor();
  for (const tab of await app.page.getByRole("tab").all()) await tab.click();
  await app.showTab("Devices");
  await app.page.getByText("Transfers").first().waitFor();
  assert.equal(await app.page.getByRole("alert").count(), 0);
});

test("a new release takes over, while an open tab keeps its own files and its draft", async (t) => {
  const { app: old, folder, server } = await visitOwnSite(t);
  await old.setText(text);
  const { before, after } = publish(folder);
  await old.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await old.notices.filter({ hasText: "new release" }).waitFor();

  const fresh = await openApp(t, { url: server.url, beside: old, fragment: "#example=two-devices" });
  assert.deepEqual(await releasesLoaded(fresh), [after]);
  await fresh.page.close();

  // The server no longer has what this view needs.
  await old.showTab("Devices");
  await old.page.getByText(/names (a device|none)\./).waitFor();
  assert.deepEqual(await releasesLoaded(old), [before]);

  await Promise.all([old.page.waitForEvent("load"), old.button("Reload").click()]);
  await old.settled();
  assert.equal(await old.text(), text);
  assert.deepEqual(await releasesLoaded(old), [after]);
  await eventually(async () => assert.equal((await old.page.evaluate(() => caches.keys())).length, 1));
});

test("the first visit stores the host's lessons, and one that it could not get is not blamed for faults", async (t) => {
  const { app, server } = await visitOwnSite(t, (folder) => {
    cpSync(new URL("../../web/lessons/template.md", import.meta.url), join(folder, "lessons", "01-mine é.md"));
    writeFileSync(join(folder, "lessons", "index.txt"), "01-mine é.md\r\n02-gone.md\r\n");
  });
  server.stop();

  await app.page.goto(`${server.url}#lessons`);
  const shelf = app.dialog.getByRole("region", { name: "From your instructor" });
  await shelf.getByRole("button", { name: /gone.*not downloaded/ }).waitFor();
  assert.doesNotMatch(await shelf.innerText(), /has faults/);
  await shelf.getByText("My lesson").click();
  await app.page.getByText("1 of 2 met").waitFor();
  await app.page.goto(`${server.url}#lesson=gone/1`);
  await app.notices.getByText("could not be downloaded").waitFor();
});

test("the course works offline, and so does a lesson that the host has added, once it has been listed", async (t) => {
  const { app, folder, server } = await visitOwnSite(t);
  cpSync(new URL("../../web/lessons/template.md", import.meta.url), join(folder, "lessons", "01-mine.md"));
  writeFileSync(join(folder, "lessons", "index.txt"), "01-mine.md\n");
  await app.page.goto(`${server.url}#lesson=mine/1`);
  await app.page.getByText("1 of 2 met").waitFor();
  server.stop();

  await app.page.reload();
  await app.page.getByText("1 of 2 met").waitFor();
  await app.page.goto(`${server.url}#lesson=devices/1`);
  await app.page.getByText("3 of 4 met").waitFor();
});
