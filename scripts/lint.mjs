// Checks style and types without changing anything: lint.mjs [biome] [tsc] [clang-format] [clang-tidy] [ruff] [mypy]
import { existsSync } from "node:fs";
import { join } from "node:path";
import { clangTidy } from "./lib/clang-tidy.mjs";
import { choose, fail, root, run, succeeds } from "./lib/shell.mjs";
import { BIOME, cppFiles } from "./lib/sources.mjs";
import { ensurePackages, lintTools, pythonTools } from "./lib/toolchain.mjs";

const checks = {
  biome: () => succeeds(BIOME, ["check", "--error-on-warnings", "."]),
  tsc() {
    // The module's types are generated from the bindings.
    if (!existsSync(join(root, "build/module/irpad.d.ts"))) run(process.execPath, ["scripts/build.mjs", "--dev"]);
    return [".", "web/offline"].every((project) => succeeds("node_modules/.bin/tsc", ["-p", project]));
  },
  "clang-format": () => succeeds("clang-format", ["--dry-run", "--Werror", ...cppFiles()], lintTools()),
  "clang-tidy": clangTidy,
  ruff: () =>
    [["check"], ["format", "--check"]].every((command) =>
      succeeds("ruff", [...command, "--no-cache", "--quiet"], pythonTools()),
    ),
  mypy: () => succeeds("mypy", ["--strict", "--cache-dir=build/mypy", "wasm/python/irpad"], pythonTools()),
};

const chosen = choose(process.argv.slice(2), Object.keys(checks));
ensurePackages();
const failed = [];
for (const name of chosen) {
  console.log(`== ${name}`);
  if (!(await checks[name]())) failed.push(name);
}
if (failed.length > 0) fail(`failed: ${failed.join(", ")}`);
