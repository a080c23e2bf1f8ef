// Every byte that a browser with an empty cache asks for until it shows the first graph, compressed with brotli.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { startSite } from "../browser/site.mjs";

const SITE = new URL("../../dist/site/", import.meta.url);
const STARTS = [
  { label: "the opening example", fragment: "", budget: 420_000 },
  { label: "a link to an example", fragment: "#example=launch", budget: 560_000 },
];

async function filesOfColdStart(fragment) {
  const site = await startSite();
  try {
    const page = await site.browser.newPage();
    const requested = new Set();
    page.on("request", (request) => requested.add(request.url().slice(site.url.length).split("#")[0] || "index.html"));
    await page.goto(site.url + fragment);
    // Not a locator, which looks only now and then, and so would count some of what is fetched afterwards.
    await page.evaluate(async () => {
      while (!document.querySelector("[data-op]")) await new Promise(requestAnimationFrame);
    });
    assert.ok(
      [...requested].some((name) => name.endsWith(".wasm")),
      "the download of the engine was not seen",
    );
    return [...requested];
  } finally {
    await site.close();
  }
}

async function fits({ label, fragment, budget }) {
  const row = (label, bytes) => console.log(`${label.padEnd(48)}${(bytes / 1000).toFixed(1).padStart(8)} KB`);
  let total = 0;
  for (const name of (await filesOfColdStart(fragment)).sort()) {
    const bytes = brotliCompressSync(readFileSync(new URL(name, SITE))).length;
    row(basename(name), bytes);
    total += bytes;
  }
  row(`${label} (budget: ${budget / 1000} KB)`, total);
  return total <= budget;
}

export async function measure() {
  const results = [];
  for (const start of STARTS) results.push(await fits(start));
  return results.every(Boolean);
}
