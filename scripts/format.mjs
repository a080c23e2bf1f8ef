// Formats the files that are named, or else all of them.
import { run } from "./lib/shell.mjs";
import { BIOME, CPP, cppFiles } from "./lib/sources.mjs";
import { ensurePackages, lintTools, pythonTools } from "./lib/toolchain.mjs";

const named = process.argv.slice(2);
const cpp = named.length > 0 ? named.filter((path) => CPP.test(path)) : cppFiles();
const python = named.length > 0 ? named.filter((path) => path.endsWith(".py")) : ["."];
const others = named.length > 0 ? named.filter((path) => !CPP.test(path) && !python.includes(path)) : ["."];

ensurePackages();
if (cpp.length > 0) run("clang-format", ["-i", ...cpp], lintTools());
if (python.length > 0) run("ruff", ["format", "--no-cache", "--quiet", ...python], pythonTools());
if (others.length > 0)
  run(BIOME, ["check", "--write", "--linter-enabled=false", "--no-errors-on-unmatched", ...others]);
