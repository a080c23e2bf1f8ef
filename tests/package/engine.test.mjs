import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import * as irpad from "irpad";

const engine = await irpad.createEngine();

function open(t, text) {
  const doc = engine.open(text);
  t.after(() => doc.dispose());
  return doc;
}

const GRAPH = `tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %x, %c = Placeholder device("/cpu:0") assigned_device("/job:w/replica:0/task:0/cpu:0") name("x") {dtype = f32, shape = #tf_type.shape<2>} : () -> (tensor<*xf32>)
  %y, %d = Relu(%x) name("y") {T = f32} : (tensor<*xf32>) -> (tensor<*xf32>)
}
`;

test("the published types stand alone", () => {
  const types = readFileSync(new URL("../../dist/index.d.ts", import.meta.url), "utf8");
  assert.match(types, /^export declare function createEngine\(.*\): Promise<Engine>;$/m);
  assert.doesNotMatch(types, /\bimport\b| from "/);
});

test("operations come in text order, with only the fields they have", (t) => {
  assert.deepEqual(open(t, GRAPH).operations(), [
    { kind: "builtin.module", line: 1, loose: false },
    { kind: "tfg.graph", line: 1, loose: false },
    {
      kind: "tfg.Placeholder",
      line: 2,
      loose: false,
      name: "x",
      requestedDevice: "/cpu:0",
      assignedDevice: "/job:w/replica:0/task:0/cpu:0",
    },
    { kind: "tfg.Relu", line: 3, loose: false, name: "y" },
  ]);
});

test("a diagnostic's columns count UTF-16 units", (t) => {
  const line = '"demo.a"() {s = "é😀"} : () -> () "demo.b"(%nowhere) : (i32) -> ()';
  const [{ code, message, notes: _, fixes: __, ...place }, ...others] = open(t, `\n${line}`).diagnostics();
  const column = line.indexOf("%nowhere") + 1;
  assert.deepEqual(place, {
    severity: "error",
    line: 2,
    column,
    endLine: 2,
    endColumn: column + 8,
    from: column,
    to: column + 8,
  });
  assert.match(code, /^[a-z-]+$/);
  assert.match(message, /%nowhere/);
  assert.deepEqual(others, []);
});

test("print takes its options one by one", (t) => {
  const doc = open(t, 'module {\n} loc("here")');
  assert.equal(doc.print().trimEnd(), "module {\n}");
  assert.match(doc.print({ generic: true }), /^"builtin\.module"\(\) \(\{/);
  assert.match(doc.print({ locations: true }), /loc\("here"\)/);
});

test("a byte order mark and CRLF add only a note", (t) => {
  const [clean, saved] = [open(t, GRAPH), open(t, `\ufeff${GRAPH.replaceAll("\n", "\r\n")}`)];
  assert.deepEqual(
    saved.diagnostics().map(({ severity }) => severity),
    ["note"],
  );
  assert.deepEqual(saved.operations(), clean.operations());
  assert.equal(saved.print(), clean.print());
});

test("a name that is not UTF-8 arrives with replacement characters", (t) => {
  const doc = open(t, GRAPH.replace('name("y")', 'name("a\\FF\\00b")'));
  assert.equal(doc.operations().at(-1).name, "a\ufffd\0b");
});

test("damaged text never throws, and its diagnostics lie within it", () => {
  const position = fc.nat(GRAPH.length);
  const insertion = fc.oneof(fc.string({ unit: "binary", maxLength: 4 }), fc.constantFrom(...'{}()<>"%#!^:,=\n\0'));
  const check = (from, length, insert) => {
    const text = GRAPH.slice(0, from) + insert + GRAPH.slice(from + length);
    const lines = text.split("\n");
    const doc = engine.open(text);
    for (const { line, column, endLine, endColumn } of doc.diagnostics()) {
      assert.ok(column >= 1 && column <= lines[line - 1].length + 1);
      assert.ok(endColumn <= lines[endLine - 1].length + 1);
      assert.ok(line < endLine || (line === endLine && column <= endColumn));
    }
    assert.equal(doc.operations()[0].kind, "builtin.module");
    assert.equal(typeof doc.print(), "string");
    doc.dispose();
  };
  fc.assert(fc.property(position, fc.nat(30), insertion, check), { seed: 1, numRuns: 1000 });
});

test("documents do not depend on each other", (t) => {
  const first = engine.open(GRAPH);
  const second = open(t, GRAPH);
  const printed = first.print();
  first.dispose();
  assert.equal(second.print(), printed);
});

test("a disposed document says so, and may be disposed again", () => {
  const doc = engine.open("");
  doc.dispose();
  doc.dispose();
  assert.throws(() => doc.print(), /disposed/);
});

test("open refuses what is not a string", () => {
  assert.throws(() => engine.open(Buffer.from(GRAPH)), TypeError);
});

test("parseDeviceName gives the parts that are there, or null", () => {
  assert.deepEqual(engine.parseDeviceName("/job:w/task:0/gpu:2"), { job: "w", task: 0, type: "GPU", index: 2 });
  assert.deepEqual(engine.parseDeviceName(""), {});
  assert.equal(engine.parseDeviceName("/task:first"), null);
});

test("strict refuses old spellings, and reports on the line where MLIR does", () => {
  const found = (text, options) => {
    const doc = engine.open(text, options);
    const diagnostics = doc.diagnostics().map(({ severity, line }) => `${severity} on ${line}`);
    doc.dispose();
    return diagnostics;
  };
  const old = '"demo.op"() {shape = #tf.shape<2>} : () -> ()';
  assert.deepEqual(found(old), ["note on 1"]);
  assert.deepEqual(found(old, { strict: true }), ["error on 1"]);
  const wrapped = "module attributes {\n  version = 3\n} {}";
  assert.deepEqual(found(wrapped), ["error on 2"]);
  assert.deepEqual(found(wrapped, { strict: true }), ["error on 1"]);
});

test("a constant's wrong type is marked where it stands, and with `strict` where the constant begins", () => {
  const linesOf = (options) => {
    const doc = engine.open("%c = arith.constant\n  dense<[5,\n  6]> : f32", options);
    const lines = doc.diagnostics().map(({ line }) => line);
    doc.dispose();
    return lines;
  };
  assert.deepEqual(linesOf({}), [3]);
  assert.deepEqual(linesOf({ strict: true }), [2]);
});
