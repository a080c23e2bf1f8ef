import assert from "node:assert/strict";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { startSite } from "./site.mjs";

test("the package runs in a browser as it is published", async (t) => {
  const site = await startSite();
  t.after(() => site.close());
  const page = await site.browser.newPage();
  await page.route("**/package/*", (route) => {
    const name = route.request().url().split("/").at(-1);
    if (name === "blank.html") return route.fulfill({ contentType: "text/html", body: "" });
    return route.fulfill({ path: fileURLToPath(new URL(`../../dist/${name}`, import.meta.url)) });
  });
  await page.goto(`${site.url}package/blank.html`);
  const printed = await page.evaluate(async (url) => {
    const { createEngine } = await import(url);
    return (await createEngine()).open("module @m {}").print();
  }, `${site.url}package/index.js`);
  assert.equal(printed.trimEnd(), "module @m {\n}");
});
