// The frozen samples that tests/browser/stored.test.mjs opens keep up with what the page stores.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { filesIn, root } from "../../scripts/lib/shell.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");

test("the frozen saved files have every key that the manual lists for a link, and no other", () => {
  const section = read("docs/links.md").match(/^## Version 1$(.*?)^## /ms)[1];
  const listed = [...section.matchAll(/^\| (`[^|]*) \|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
  const samples = filesIn("tests/browser", /-v1\.irpad$/).map((path) => JSON.parse(read(path)));
  const { irpad: _, ...state } = Object.assign({}, ...samples);
  assert.deepEqual(Object.keys(state).sort(), listed.sort());
});

test("the page has the preferences of the frozen sample, with the same types, and no other", () => {
  const declared = filesIn("web", /\.tsx?$/)
    .flatMap((path) => [...read(path).matchAll(/\bpreference<(\w+)>\(\s*"([^"]+)"/g)])
    .map(([, type, name]) => `irpad.preference.${name}: ${type}`);
  const frozen = Object.entries(JSON.parse(read("tests/browser/everything-v1.json")).localStorage)
    .filter(([key]) => key.startsWith("irpad.preference."))
    .map(([key, value]) => `${key}: ${typeof value}`);
  assert.deepEqual(declared.sort(), frozen.sort());
});
