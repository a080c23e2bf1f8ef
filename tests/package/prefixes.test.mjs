// Typing is a series of prefixes, and the page asks its questions of each.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { importSource } from "../support/source.mjs";

const EXAMPLES = new URL("../../web/examples/files/", import.meta.url);
const SMALL_BYTES = 6000;
/** The views cost more than reading does, so they get every so many prefixes. */
const VIEW_STRIDE = 7;

const { loadModule, openDocument } = await importSource("wasm/src/module.ts");
const module = await loadModule();

for (const file of readdirSync(EXAMPLES)) {
  const text = readFileSync(new URL(file, EXAMPLES), "utf8");
  if (file.endsWith(".py") || (text.length > SMALL_BYTES && !file.endsWith(".pir"))) continue;
  test(`every prefix of ${file} gives diagnostics that lie within it`, () => {
    for (let length = 0; length <= text.length; length++) {
      const doc = openDocument(module, text.slice(0, length));
      for (const { from, to, code } of doc.diagnostics()) {
        assert.ok(from <= to && to <= length, `${code} marks ${from}..${to} of ${length}`);
      }
      if (length % VIEW_STRIDE === 0) {
        doc.print({ generic: false, locations: true });
        module.inspect(doc, length, 10);
        module.hoverAt(doc, Math.max(0, length - 1));
        module.completionsAt(doc, length);
      }
      doc.delete();
    }
  });
}
