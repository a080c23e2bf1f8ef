import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { createEngine } from "irpad";

const engine = await createEngine();

function open(t, text, pipeline) {
  const opened = engine.open(text);
  const doc = pipeline ? opened.run(pipeline) : opened;
  t.after(() => {
    opened.dispose();
    doc.dispose();
  });
  return doc;
}

const dump = (step) => readFileSync(new URL(`dumps/dtensor-sparse.${step}.mlir`, import.meta.url), "utf8");
const indexOf = (doc, kind) => doc.operations().findIndex((op) => op.kind === kind);
const kindsOf = (doc) => doc.operations().map(({ kind }) => kind);

test("the sparse passes do what they did in a real DTensor run", (t) => {
  // Between the first two dumps a call was inlined too, so only the head of @main is comparable.
  const head = (doc) => doc.print().split("\n").slice(0, 6);
  assert.deepEqual(
    head(open(t, dump("1-before"), "dtensor-sparse-tensor-to-dense-tensor")),
    head(open(t, dump("2-dense"))),
  );
  const expanded = open(t, dump("3-spmd"), "dtensor-sparse-expansion");
  assert.equal(expanded.print(), open(t, dump("4-after")).print());
  assert.deepEqual(expanded.diagnostics(), []);
  assert.equal(expanded.operations()[indexOf(expanded, "tf.SparseTensorDenseMatMul")].line, 7);
});

test("a value is sparse through DTensor's ops, and has three components", (t) => {
  const doc = open(t, dump("2-dense"));
  const [origin, product] = [indexOf(doc, "tf.SparseToDense"), indexOf(doc, "tf.MatMul")];
  const argument = (index) => ({ op: 1, argument: index, region: 0, block: 0 });
  const components = { op: origin, indices: argument(2), values: argument(4), denseShape: argument(3) };
  assert.deepEqual(doc.sparseComponents({ op: product, operand: 0 }), components);
  assert.deepEqual(doc.sparseComponents({ op: origin, result: 0 }), components);
  assert.deepEqual(
    [0, 1].map((operand) => doc.isSparse({ op: product, operand })),
    [true, false],
  );

  const anyAndAll = (op) => [doc.hasSparseOperand(op), doc.hasOnlySparseOperands(op)];
  assert.deepEqual(anyAndAll(product), [true, false]);
  assert.deepEqual(anyAndAll(product - 1), [true, true]);
  assert.deepEqual(anyAndAll(origin), [false, false]);
  assert.deepEqual(anyAndAll(indexOf(doc, "tf.Const")), [false, true]);
});

test("a dense value has no components, and says why", (t) => {
  const doc = open(t, dump("2-dense"));
  const op = indexOf(doc, "tf.MatMul");
  assert.throws(() => doc.sparseComponents({ op, result: 0 }), /dense: it comes from 'tf.MatMul'/);
  assert.throws(() => doc.sparseComponents({ op, operand: 1 }), /dense: DTensor ops only pass on .* argument/);
  assert.throws(() => doc.sparseComponents({ op: 1, argument: 0 }), /dense: it is a block's argument/);
  for (const absent of [
    { op, result: 1 },
    { op: 99, operand: 0 },
    { op, operand: -1 },
    { op: 1, argument: 0, block: 1 },
  ]) {
    assert.throws(() => doc.isSparse(absent), RangeError);
  }
  assert.throws(() => doc.isSparse({ op }), TypeError);
  assert.throws(() => doc.hasSparseOperand(99), RangeError);
});

test("broken IR has answers too", (t) => {
  const doc = open(
    t,
    `%a = "tf.DTensorLayout"(%b) : (i1) -> i1
     %b = "tf.DTensorLayout"(%a) : (i1) -> i1
     %c = "tf.SparseToDense"(%a) : (i1) -> i1`,
  );
  assert.throws(() => doc.sparseComponents({ op: 1, result: 0 }), /only feed each other/);
  assert.ok(doc.isSparse({ op: 3, result: 0 }));
  assert.throws(() => doc.sparseComponents({ op: 3, result: 0 }), /lacks an operand/);
});

test("a chain of any length is folded and swept", (t) => {
  const links = Array.from({ length: 20_000 }, (_, at) => `%v${at + 1} = arith.addi %v${at}, %v0 : i32`);
  const text = ["%v0 = arith.constant 1 : i32", ...links, '"demo.use"(%v20000) : (i32) -> ()'].toReversed().join("\n");
  const doc = open(t, text, "cse,fold-constants,dce");
  assert.deepEqual(kindsOf(doc), ["builtin.module", "demo.use", "arith.constant"]);
  assert.match(doc.print(), /arith.constant 20001 : i32/);
});

test("folding agrees with JavaScript's arithmetic", (t) => {
  const fold = (op, a, b, type) =>
    open(
      t,
      `%a = arith.constant ${a} : ${type}\n%b = arith.constant ${b} : ${type}\n%r = arith.${op} %a, %b : ${type}
       ${type === "f64" ? "%bits = arith.bitcast %r : f64 to i64" : ""}`,
      "fold-constants",
    )
      .print()
      .match(/constant (-?\d+) : i\d+\n}/)[1];
  const bitsOf = (real) => new BigInt64Array(Float64Array.of(real).buffer)[0];
  const hex = (real) => `0x${BigInt.asUintN(64, bitsOf(real)).toString(16)}`;
  const ops = (names) =>
    fc.constantFrom(
      ...[(a, b) => a + b, (a, b) => a - b, (a, b) => a * b, (a, b) => a / b, (a, b) => a % b].map((apply, at) => ({
        name: names[at],
        apply,
      })),
    );
  const real = fc.oneof(fc.double({ noNaN: true }), fc.double({ min: -9, max: 9, noNaN: true }), fc.integer());
  const integer = fc.bigInt(-(2n ** 99n) + 1n, 2n ** 99n - 1n);
  const options = { seed: 1, numRuns: 200 };
  fc.assert(
    fc.property(ops(["addf", "subf", "mulf", "divf", "remf"]), real, real, ({ name, apply }, a, b) => {
      fc.pre(!Number.isNaN(apply(a, b)));
      assert.equal(fold(name, hex(a), hex(b), "f64"), `${bitsOf(apply(a, b))}`);
    }),
    options,
  );
  fc.assert(
    fc.property(ops(["addi", "subi", "muli", "divsi", "remsi"]), integer, integer, ({ name, apply }, a, b) => {
      fc.pre(b !== 0n);
      assert.equal(fold(name, a, b, "i100"), `${BigInt.asIntN(100, apply(a, b))}`);
    }),
    options,
  );
});

test("a pipeline that cannot be read has its fault in the pipeline, and not in the IR", () => {
  const failed = engine.open("module {}").run("cse,\n  nonsense");
  for (const document of [failed, failed.run("cse")]) {
    const places = document.diagnostics().map(({ message: _, ...rest }) => rest);
    const place = { source: "pipeline", line: 2, column: 3, endLine: 2, endColumn: 11, from: 7, to: 15 };
    assert.deepEqual(places, [{ severity: "error", code: "invalid-pipeline", ...place, notes: [], fixes: [] }]);
  }
});
