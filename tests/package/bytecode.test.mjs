import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { bytecode, FIRST_ATTRIBUTE, FIRST_STRING, KEY, op } from "../support/bytecode.mjs";
import { loadPageModule, withDocument } from "../support/module.mjs";

const module = await loadPageModule();
const sample = (name) => readFileSync(new URL(`bytecode/${name}`, import.meta.url));
const decode = (bytes) => module.decodeBytecode(bytes);
const print = (text) => withDocument(module, text, (doc) => doc.print({ generic: false, locations: false }));

// Entries of the builtin dialect.
const array = (...elements) => [0, elements.length, elements];
const dictionaryOf = (value) => [1, 1, KEY, value];
const string = (index) => [2, index];
const I8 = [0, 8 << 2];
const tensorOf = (size) => [13, 1, 2 * size, 0];

/** An op for each of `values`, which may refer to each other from `FIRST_ATTRIBUTE` on. */
function withValues(values, more = {}, shown = values.map((_, i) => i)) {
  return bytecode({
    attributes: [...values, ...shown.map((i) => dictionaryOf(FIRST_ATTRIBUTE + i))],
    ops: shown.map((_, i) => op({ attributes: FIRST_ATTRIBUTE + values.length + i })),
    ...more,
  });
}

function withConstants(sizes) {
  const values = sizes.map((size, i) => [18, 1 + i, size, Buffer.alloc(size, "ab")]);
  return withValues(values, { types: [I8, ...sizes.map(tensorOf)] });
}

test("each version of the format gives the text that mlir-opt prints, with its locations and resources", () => {
  for (let version = 0; version <= 6; version++) {
    const { format, text, notes, isWhole } = decode(sample(`kinds.v${version}.mlirbc`));
    assert.deepEqual({ format, notes, isWhole }, { format: "mlir-bytecode", notes: [], isWhole: true });
    assert.equal(text.trim(), sample("kinds.mlir").toString().trim());
  }
});

test("StableHLO comes out the same from its bytecode and from old and new portable artifacts", () => {
  for (const [name, format] of [
    ["model.mlirbc", "mlir-bytecode"],
    ["model.0.9.0.mlirbc", "stablehlo-portable"],
    ["model.1.13.7.mlirbc", "stablehlo-portable"],
  ]) {
    const file = decode(sample(name));
    assert.deepEqual([file.format, file.notes], [format, []]);
    assert.equal(print(file.text), print(sample("model.mlir").toString()));
  }
});

test("a serialized Exported gives its function, and not the derivative that comes first in the file", () => {
  const { format, text, notes } = decode(sample("wave.exported"));
  assert.equal(format, "stablehlo-portable");
  assert.match(text, /stablehlo\.sine/);
  assert.doesNotMatch(text, /stablehlo\.cosine/);
  assert.match(notes.join(), /derivatives, are left out/);
});

test("an op of a newer StableHLO keeps its name, and the note says how to go on", () => {
  const newer = sample("model.1.13.7.mlirbc").toString("latin1").replace("gather_v2", "gather_v3");
  const { text, notes, isWhole } = decode(Buffer.from(newer, "latin1"));
  assert.equal(isWhole, false);
  assert.match(text, /"vhlo\.gather_v3"\(.*irpad\.unread/);
  assert.match(text, /stablehlo\.convolution/);
  assert.match(notes.join(), /'vhlo\.gather_v3'.*deserialize_portable_artifact/);
});

test("what only an unknown dialect could decode is marked, and named in one note at the top of the text", () => {
  const properties = decode(sample("vector.mlirbc"));
  assert.equal(properties.isWhole, false);
  assert.equal(properties.notes.length, 1);
  assert.match(properties.text, /^\/\/ .*the properties of 'vector\.extract'.*mlir-opt/);
  assert.match(properties.text, /"vector\.extract"\(%arg0\) \{irpad\.unread/);

  const attribute = decode(withValues([["demo", 1, 2, 3], array(FIRST_ATTRIBUTE)]));
  assert.match(attribute.notes.join(), /attributes of 'demo'/);
  assert.match(attribute.text, /value = \[#irpad\.unread<"demo", 2>\]/);
});

test("a newer version of the format is refused by its number and its producer", () => {
  assert.match(decode(bytecode({ version: 7, ops: [] })).cause, /version 7, from 'tests', .* versions 0 to 6/);
});

test("large constants are left out, the largest first, and counted", () => {
  const MB = 1 << 20;
  const elided = ({ text }) => [...text.matchAll(/__elided__> : tensor<(\d+)x/g)].map(([, size]) => Number(size));
  const one = decode(withConstants([MB, MB + 1]));
  assert.deepEqual([elided(one), one.isWhole], [[MB + 1], true]);
  assert.match(one.notes.join(), /^1 large constant of 1\.1 MB is left out/);
  assert.deepEqual(elided(decode(withConstants([MB, 900_000, 800_000, 5000, 8]))), [MB]);
});

test("an attribute that holds itself, or is nested too deeply, is marked", () => {
  assert.match(decode(withValues([array(FIRST_ATTRIBUTE)])).text, /value = #irpad\.unread/);
  const chain = Array.from({ length: 5000 }, (_, i) => (i < 4999 ? array(FIRST_ATTRIBUTE + i + 1) : array()));
  assert.match(decode(withValues(chain, {}, [0])).text, /#irpad\.unread/);
});

test("regions that are nested too deeply end the text", () => {
  let nest = op();
  for (let depth = 0; depth < 300; depth++) nest = op({ body: [nest] });
  const { text, notes } = decode(bytecode({ ops: [nest] }));
  assert.match(notes.join(), /nested more than 256 deep/);
  assert.match(text, /demo\.op/);
});

test("a small file cannot stand for a huge text", () => {
  const doubling = Array.from({ length: 21 }, (_, i) => (i > 0 ? array(1 + i, 1 + i) : array()));
  assert.match(decode(withValues(doubling, {}, [20])).cause, /text would take more than/);
  const shared = withValues([string(FIRST_STRING)], { strings: ["x".repeat(100_000)] }, Array(1000).fill(0));
  assert.match(decode(shared).cause, /text would take more than 64 MB/);
});

test("every prefix of a file is known to be cut short, and shows the ops once it has their names", () => {
  for (const name of ["kinds.v1.mlirbc", "model.1.13.7.mlirbc"]) {
    const bytes = sample(name);
    for (let size = 4; size < bytes.length; size++) {
      const { cause, notes, isWhole } = decode(bytes.subarray(0, size));
      assert.match(cause || notes[0], /cut short/, `${size} bytes of ${name}`);
      assert.equal(isWhole, false);
    }
  }
  assert.match(decode(sample("model.1.13.7.mlirbc").subarray(0, -1)).text, /stablehlo\.dot_general/);
});

test("a damaged file gives a cause, or a text that says when it is not whole", () => {
  const files = ["kinds.v0.mlirbc", "kinds.v6.mlirbc", "model.mlirbc", "model.1.13.7.mlirbc", "wave.exported"];
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...files), changes, (name, changed) => {
      const bytes = sample(name);
      for (const [at, value] of changed) bytes[at % bytes.length] = value;
      const { cause, text, notes, isWhole } = decode(bytes);
      assert.notEqual(cause === "", text === "");
      assert.ok(cause || isWhole || notes.length > 0);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
