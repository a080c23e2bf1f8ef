import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { root } from "../../scripts/lib/shell.mjs";
import { chromium as findChromium } from "../../scripts/lib/toolchain.mjs";

/** The site must work under any prefix, so it is never tested at the root. */
const prefix = "/some/prefix/";

export const siteFolder = join(root, "dist", "site");

/** Serves a folder on the loopback address. */
export async function serveSite(folder = siteFolder) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const launchOptions = async (flags = []) => ({
  executablePath: await findChromium(),
  args: ["--disable-gpu", "--disable-quic", ...flags],
});

export const launchBrowser = async (flags) => chromium.launch(await launchOptions(flags));

/** A browser of its own, with a temporary profile on disk. Every other profile is a private one, in memory. */
export const launchOnDisk = async (options) =>
  chromium.launchPersistentContext("", { ...(await launchOptions()), ...options });

/** Serves dist/site, and launches a browser to look at it. */
export async function startSite() {
  const { url, stop } = await serveSite();
  const browser = await launchBrowser();
  return {
    url,
    browser,
    async close() {
      await browser.close();
      stop();
    },
  };
}
