// What every browser test starts from. Importing it serves dist/site and launches Chromium for the importing file.
//
//   test("…", async (t) => {
//     const app = await openApp(t, { text: "…" });
//     await app.page.getByRole("tab", { name: "Graph" }).click();
//   });
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { deflateSync } from "node:zlib";
import { App } from "./app.mjs";
import { launchOnDisk, startSite } from "./site.mjs";

export { eventually } from "./app.mjs";

const site = await startSite();
after(() => site.close());

export const siteUrl = site.url;
export const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

export const exampleText = (file) => readFileSync(new URL(`../../web/examples/files/${file}`, import.meta.url), "utf8");

/** A version 1 fragment, made without the code under test. */
export const linkTo = (state) => `#v1=${deflateSync(JSON.stringify(state)).toString("base64url")}`;

const faultsOf = new WeakMap();

/**
 * Opens the page in a fresh browser profile and waits until its text has been checked. The test fails if the page
 * throws, breaks its Content-Security-Policy or asks anything of another site.
 *
 * @param options.text      open a link to this text, in `options.view` if that is given
 * @param options.fragment  or open this, such as "#example=mlp"
 * @param options.beside    an App whose profile this one shares, as a second tab
 * @param options.url       the site, if it is not the one that all tests share
 * @param options.onDisk    keep the profile on disk, which is slower, but frees storage as a user's does
 * @param options.prepare   given the page before it loads, to add routes or init scripts
 * The rest, such as `colorScheme` or `...phone`, goes to Playwright's newContext.
 */
export async function openApp(
  t,
  { text, view, fragment = "", url = site.url, beside, prepare, ...contextOptions } = {},
) {
  const context = beside?.page.context() ?? (await newProfile(t, contextOptions));
  const page = await context.newPage();
  const faults = faultsOf.get(context);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) => !/^(blob|data):/.test(request.url()) && !request.url().startsWith(url) && faults.push(request.url()),
  );
  await prepare?.(page);
  await page.goto(url + (text === undefined ? fragment : linkTo({ text, view })));
  const app = new App(page);
  await app.settled();
  return app;
}

async function newProfile(t, { onDisk, ...given }) {
  const options = { viewport: { width: 1440, height: 900 }, serviceWorkers: "block", ...given };
  const context = await (onDisk ? launchOnDisk(options) : site.browser.newContext(options));
  const faults = [];
  faultsOf.set(context, faults);
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}
