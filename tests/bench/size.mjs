// Every byte that a browser with an empty cache asks for until it shows the first graph, compressed with brotli.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { root } from "../../scripts/lib/shell.mjs";
import { chromium as findChromium } from "../../scripts/lib/toolchain.mjs";

const SITE = join(root, "dist", "site");
const BUDGET_BYTES = 600_000;

/** Recorded at the server, which also sees what the workers load. */
async function filesOfColdStart() {
  const requested = new Set();
  const files = sirv(SITE);
  const server = createServer((request, response) => {
    requested.add(new URL(request.url, "http://localhost").pathname.slice(1) || "index.html");
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: await findChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.locator("[data-op]").first().waitFor();
    return [...requested].filter((name) => existsSync(join(SITE, name)));
  } finally {
    await browser.close();
    server.close();
  }
}

export async function measure() {
  const row = (label, bytes) => console.log(`${label.padEnd(40)}${(bytes / 1000).toFixed(1).padStart(8)} KB`);
  let total = 0;
  for (const name of (await filesOfColdStart()).sort()) {
    const bytes = brotliCompressSync(readFileSync(join(SITE, name))).length;
    row(name, bytes);
    total += bytes;
  }
  row(`to the first graph (budget: ${BUDGET_BYTES / 1000} KB)`, total);
  return total <= BUDGET_BYTES;
}
