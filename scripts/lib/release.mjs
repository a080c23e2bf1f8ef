// A site is index.html, service-worker.js, lessons/, and one folder that holds all the rest of a release.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { filesIn } from "./shell.mjs";

/** Where the build gathers a release's files. In the page, `release/` stands for it. */
export const stagingFolder = (site) => join(site, "release");

/** Names the gathered folder after its contents, and writes the page and the service worker that refer to it. */
export async function sealRelease(site, template, options) {
  const hash = createHash("sha256").update(template);
  for (const path of filesIn(site, /\.\w+$/)) hash.update(relative(site, path)).update(readFileSync(path));
  const folder = `release-${hash.digest("hex").slice(0, 12)}`;
  renameSync(stagingFolder(site), join(site, folder));

  const page = template.replaceAll('"release/', `"${folder}/`);
  const files = filesIn(join(site, folder), /\.(?!map$)\w+$/).map((path) => relative(site, path));
  writeFileSync(join(site, "index.html"), page);
  await build({
    ...options,
    entryPoints: ["web/offline/service-worker.ts"],
    format: "iife",
    outdir: site,
    define: { RELEASE: JSON.stringify({ folder, page, files }) },
  });
}
