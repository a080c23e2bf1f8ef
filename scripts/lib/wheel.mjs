import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run } from "./shell.mjs";
import { pythonTools } from "./toolchain.mjs";

/** Packs the site of dist/ with wasm/python into an empty `folder`, and gives the wheel's path. */
export function buildWheel(/** @type {string} */ folder) {
  if (!existsSync(join(root, "dist/site/index.html"))) fail("the wheel carries the site, so run `npm run build` first");
  const flags = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--wheel-dir", folder];
  run("python", ["-m", "pip", "wheel", ...flags, "./wasm/python"], pythonTools());
  return join(folder, readdirSync(folder)[0]);
}
