import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { createEngine } from "irpad";
import { applyEdits, loadPageModule, withDocument } from "../support/module.mjs";
import { importSource } from "../support/source.mjs";

const { findDumpFolder } = await importSource("web/drafts/dump-folder.ts");
const engine = await createEngine();
const module = await loadPageModule();

const layer = readFileSync(new URL("../../web/examples/files/layer.hlo", import.meta.url), "utf8");
const short = layer.replaceAll("%", "");
const codesOf = (text) => withDocument(module, text, (doc) => doc.diagnostics().map(({ code }) => code));
const edited = (text, plan) => applyEdits(text, withDocument(module, text, plan).edits);
const renamed = (text, at, name) => edited(text, (doc) => module.renameAt(doc, text.indexOf(at), name));
const indexOf = (doc, kind) => doc.operations().findIndex((op) => op.kind === kind);

test("HLO is detected in its long and its short form, and all of it is verified", () => {
  for (const text of [layer, short, short.slice(short.indexOf("add.clone"))]) {
    const { syntax, operations, unverified } = withDocument(module, text, (doc) => doc.summary());
    assert.deepEqual([syntax, operations, unverified, codesOf(text)], ["hlo", 23, 0, []]);
  }
});

test("what is newer counts as not verified, and only strict mode refuses it", () => {
  const text = layer.replace(" maximum(", " brand-new(").replace("channel_id=1", "channel_id=1, hint={a, b}");
  assert.deepEqual([codesOf(text), withDocument(module, text, (doc) => doc.summary().unverified)], [[], 2]);
  const strict = engine.open(text, { syntax: "hlo", strict: true });
  assert.deepEqual(
    strict.diagnostics().map(({ code }) => code),
    ["unknown-op", "unknown-property"],
  );
  strict.dispose();
});

test("a rename reaches signatures and calls, stays in its computation, and keeps each sigil", () => {
  for (const text of [layer, short]) {
    assert.equal(renamed(text, "param.2 =", "down"), text.replaceAll("param.2", "down"));
    assert.equal(renamed(text, "add.clone,", "%sum"), text.replaceAll("add.clone", "sum"));
    for (const name of ["dot", "1st", "f32"]) assert.equal(renamed(text, "param.2 =", name), text);
  }
  const twice = "f {\n  x = f32[] parameter(0)\n}\ng {\n  %x = f32[] parameter(0)\n  y = f32[] negate(x)\n}\n";
  assert.equal(renamed(twice, "%x", "z"), twice.replace("%x", "%z").replace("(x)", "(z)"));
});

test("an attribute is added, changed and removed in HLO's spelling", () => {
  const text = "ENTRY e {\n  x = f32[2] parameter(0)\n}\n";
  const set = (before, value) =>
    edited(before, (doc) => module.setAttribute(doc, indexOf(doc, "hlo.parameter"), "sharding", value));
  const added = set(text, "{replicated}");
  assert.equal(added, text.replace("(0)", "(0), sharding={replicated}"));
  assert.equal(set(added, "{manual}"), added.replace("replicated", "manual"));
  assert.equal(set(added, "{manual}, a=1"), added);
  assert.equal(
    edited(added, (doc) => module.removeAttribute(doc, indexOf(doc, "hlo.parameter"), "sharding")),
    text,
  );
});

test("a wrong shape is marked, and its fix keeps the layout", () => {
  const text = layer.replace("%dot = f32[4,16]{1,0}", "%dot = f32[4,4]{1,0}");
  const [{ from, to, fixes }] = withDocument(module, text, (doc) => doc.diagnostics());
  assert.deepEqual([text.slice(from, to), applyEdits(text, fixes[0].edits)], ["f32[4,4]{1,0}", layer]);
});

test("completion offers the operands above, and the attributes that are not written yet", () => {
  const offered = (marked) =>
    withDocument(module, marked.replace("|", ""), (doc) =>
      module.completionsAt(doc, marked.indexOf("|")).items.map(({ before }) => before),
    );
  const around = (line) => `ENTRY e {\n  x = f32[2] parameter(0)\n  y = f32[2] ${line}\n}\n`;
  assert.deepEqual(offered(around("add(x, |)")), ["x"]);
  assert.deepEqual(offered(around("reverse(x), dim|")), ["dimensions="]);
});

test("a dump to the standard output has a step for each state, and reads as the clean text", () => {
  const state = (name) => `*** Begin module_0001.f.${name}.txt ***\n${layer}*** End module_0001.f.${name}.txt ***\n`;
  assert.deepEqual(codesOf(state("before")), ["skipped-text"]);
  assert.deepEqual(
    engine.split(state("before") + state("after")).map(({ title }) => title),
    ["module_0001.f.before", "module_0001.f.after"],
  );
});

test("the files of a dump folder become steps in the order of the passes", async () => {
  const files = Object.entries({
    "module_0010.jit_g.before_optimizations.txt": short,
    "module_0002.jit_f.sm_8.0_gpu_after_optimizations.txt": layer.replace("maximum(", "minimum("),
    "module_0002.jit_f.sm_8.0_gpu_after_optimizations-buffer-assignment.txt": "BufferAssignment:",
    "module_0002.jit_f.0007.simplification.after_algsimp.before_dce.txt": layer,
    "module_0002.jit_f.before_optimizations.txt": layer,
  }).map(([name, text]) => new File([text], name));
  const dump = findDumpFolder(files);
  assert.deepEqual(dump.others, [files[2]]);
  const log = await dump.read((file) => file.text());
  assert.deepEqual(
    module.logSteps(log, true).map(({ title, subject, change }) => [title, subject, change]),
    [
      ["Before optimizations", "@jit_f", "unknown"],
      ["After algsimp (simplification)", "@jit_f", "unchanged"],
      ["After optimizations", "@jit_f", "changed"],
      ["Before optimizations", "@jit_g", "unknown"],
    ],
  );
  assert.equal(findDumpFolder(files.slice(1, 3)), undefined);
});
