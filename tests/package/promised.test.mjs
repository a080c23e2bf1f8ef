// The names that programs rely on (docs/compatibility.md). Add a new one to promised.json, and never take one out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { createEngine } from "irpad";
import { root } from "../../scripts/lib/shell.mjs";
import { importSource } from "../support/source.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const irpad = (...args) => execFileSync(process.execPath, [join(root, "dist/cli.js"), ...args], { encoding: "utf8" });
const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

const promised = JSON.parse(read("tests/package/promised.json"));

function assertKept(names, kept) {
  const gone = kept.filter((name) => !names.includes(name));
  const unlisted = names.filter((name) => !kept.includes(name));
  assert.deepEqual({ gone, unlisted }, { gone: [], unlisted: [] });
}

test("the package keeps its paths, types and methods", async () => {
  assertKept(Object.keys(JSON.parse(read("package.json")).exports), promised.paths);
  assertKept(namesIn(read("dist/index.d.ts"), /^export (?:interface|type) (\w+)/gm), promised.types);

  assertKept(Object.keys(await import("irpad")), promised.functions);
  const engine = await createEngine();
  assertKept(Object.keys(engine), promised.engine);
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(engine.open("")));
  assertKept(methods, ["constructor", ...promised.document]);
});

test("each command keeps its flags", () => {
  const commands = Object.keys(promised.flags).map((command) => command.split(" ")[0]);
  assertKept(namesIn(irpad("--help").split("Commands:")[1], /^ {2}(\w+)/gm), ["help", ...commands]);
  for (const [command, flags] of Object.entries(promised.flags)) {
    assertKept(namesIn(irpad(...command.split(" "), "--help"), /^ {2}(--[\w-]+)/gm), flags);
  }
});

test("every pass keeps its name and its options", async () => {
  const { loadModule, openDocument } = await importSource("wasm/src/module.ts");
  const module = await loadModule();
  const names = module
    .listPasses(openDocument(module, ""))
    .flatMap(({ name, options }) => [name, ...options.map((option) => `${name}{${option.name}}`)]);
  assertKept(names, promised.passes);
});

test("every diagnostic code is kept", () => {
  assertKept(irpad("explain").trim().split("\n"), promised.codes);
});

test("a lesson that uses every word of version 1's rules still passes", () => {
  assert.match(
    irpad("lesson", "check", join(root, "tests/package/lesson-rules-v1.md")),
    /: ok, 3 steps, 3 exercises\n$/,
  );
});
