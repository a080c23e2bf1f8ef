import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { createEngine } from "../../dist/index.js";
import { readCatalogue } from "../../scripts/lib/catalogue.mjs";
import { openWithPasses } from "../support/passes.mjs";
import { importSource } from "../support/source.mjs";

const { expandExample } = await importSource("wasm/src/catalogue.ts");
const { entries } = readCatalogue();
const engine = await createEngine();

function runOnSamples(doc) {
  const takesArgument = /@main\(%/.test(doc.print());
  return doc.evaluate({ args: takesArgument ? ["sample"] : [] }).diagnostics;
}

function diagnosticsOf(example, area) {
  const doc = openWithPasses(engine, expandExample(example));
  const diagnostics = [...doc.diagnostics(), ...(area === "running" ? runOnSamples(doc) : [])];
  doc.dispose();
  return diagnostics;
}

test("the site ships the catalogue", () => {
  assert.ok(entries.length > 0);
  assert.deepEqual(JSON.parse(readFileSync(new URL("../../dist/diagnostics.json", import.meta.url))), entries);
});

for (const { code, area, failing, mended } of entries) {
  test(`examples of ${area}/${code}`, () => {
    const raised = diagnosticsOf(failing, area);
    assert.ok(
      raised.some((diagnostic) => diagnostic.code === code),
      `the failing example raises only ${JSON.stringify(raised.slice(0, 3))}`,
    );
    assert.deepEqual(diagnosticsOf(mended, area), []);
  });
}
