import assert from "node:assert/strict";
import test from "node:test";
import { createEngine } from "irpad";
import { programsWithPipelines } from "../differential/runnable/pipelines.mjs";

const engine = await createEngine();
const errorsIn = (diagnostics) =>
  diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);

function resultsOf(doc, args, what) {
  const { results, diagnostics } = doc.evaluate({ entry: "main", args });
  assert.deepEqual(errorsIn(diagnostics), [], what);
  return results.map(({ values }) => values);
}

test("no pipeline changes what a program computes, and what it prints is valid", () => {
  for (const { text, args, passes } of programsWithPipelines(1, 150)) {
    const what = `${passes.join()} with ${args.join(", ")} on\n${text}`;
    const original = engine.open(text);
    const lowered = original.run(passes.join());
    assert.deepEqual(errorsIn(lowered.diagnostics()), [], what);
    const reread = engine.open(lowered.print(), { strict: true });
    assert.deepEqual(resultsOf(reread, args, what), resultsOf(original, args, what), what);
    for (const doc of [original, lowered, reread]) doc.dispose();
  }
});

test("inlining stops at the limit on growth, and says so", () => {
  const calls = (callee, count) => `call @${callee}() : () -> ()\n`.repeat(count);
  const doc = engine.open(`
    func.func private @effect()
    func.func private @wide() { ${calls("effect", 70_000)} return }
    func.func @main() { ${calls("wide", 1000)} return }`);
  const inlined = doc.run("inline{default-pipeline=''}");
  assert.deepEqual([...new Set(inlined.diagnostics().map(({ code }) => code))], ["limit-growth"]);
  assert.equal(inlined.diagnostics().length, 998);
  doc.dispose();
  inlined.dispose();
});
