import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { createEngine } from "irpad";

const engine = await createEngine();
const T = "tensor<8x8xf32>";
const on = (dimensions) => `{sdy.sharding = #sdy.sharding<@grid, ${dimensions}>}`;
const program = (text) => `sdy.mesh @grid = <["data"=2, "model"=4]>\n${text}`;

/** Its values go by the lines that define them, which `lineOf` finds by what they hold. */
function open(t, text) {
  const doc = engine.open(text);
  t.after(() => doc.dispose());
  assert.deepEqual(doc.diagnostics(), []);
  const lineOf = (part) => 1 + text.split("\n").findIndex((line) => line.includes(part));
  const opOf = (part) => doc.operations().findIndex(({ line }, index) => index > 0 && line === lineOf(part));
  return { doc, lineOf, opOf, resultOf: (part) => ({ op: opOf(part), result: 0 }) };
}

test("a sharding is as written, with what is open filled in, and each axis leads back to where it is written", (t) => {
  const { doc, lineOf, opOf, resultOf } = open(
    t,
    program(`func.func @main(%x: ${T} ${on('[{"data"}, {}]')}, %w: ${T} ${on("[{}, {?}]")}) -> (${T} ${on('[{?}, {"model"}]')}) {
      %product = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (${T}, ${T}) -> ${T}
      %out = stablehlo.tanh %product : ${T}
      return %out : ${T}
    }`),
  );
  const op = opOf("@main");
  assert.deepEqual(doc.sharding({ op, argument: 0 }), { axes: [["data"], []], inferred: false });
  assert.deepEqual(doc.sharding({ op, argument: 1 }), { axes: [[], ["model"]], inferred: true });
  assert.deepEqual(doc.sharding({ op, result: 0 }), { axes: [["data"], ["model"]], inferred: true });
  assert.deepEqual(doc.sharding({ op: opOf("%out ="), operand: 0 }), doc.sharding(resultOf("%product =")));
  assert.throws(() => doc.sharding({ op, result: 1 }), RangeError);

  assert.deepEqual(doc.explainSharding({ op, argument: 0 }), []);
  assert.deepEqual(doc.explainSharding({ op, argument: 1 }), [
    {
      sentence: "Columns split over model, because of the sharding on result 0 of @main.",
      steps: [
        { text: "Written for columns on result 0 of @main", line: lineOf("@main") },
        { text: "Backward through the return to %out, columns", line: lineOf("return") },
        { text: "Backward through tanh to %product, columns", line: lineOf("%out =") },
        { text: "Backward through dot_general to %w, columns", line: lineOf("%product =") },
      ],
    },
  ]);
});

test("what lies behind an op with no rule is unknown, and what nothing reaches is replicated", (t) => {
  const { doc, lineOf, resultOf } = open(
    t,
    program(`func.func @main(%x: ${T} ${on('[{"data"}, {}]')}, %apart: ${T}) -> (${T}, ${T}) {
      %opaque = stablehlo.custom_call @kernel(%x) : (${T}) -> ${T}
      %behind = stablehlo.tanh %opaque : ${T}
      %whole = stablehlo.tanh %apart : ${T}
      return %behind, %whole : ${T}, ${T}
    }`),
  );
  assert.equal(doc.sharding(resultOf("%behind =")), null);
  const [{ sentence, steps }] = doc.explainSharding(resultOf("%behind ="));
  assert.match(sentence, /^Not known.*'stablehlo.custom_call', for which irpad has no rule/);
  assert.equal(steps[0].line, lineOf("%opaque ="));
  assert.deepEqual(doc.sharding(resultOf("%whole =")), { axes: [[], []], inferred: true });
});

test("a program with no sharding has none", (t) => {
  const { doc, opOf } = open(t, program(`func.func @main(%x: ${T}) {\n return\n}`));
  assert.equal(doc.sharding({ op: opOf("@main"), argument: 0 }), null);
});

test("a program's argument loses the axes that do not divide it, and says so", (t) => {
  const { doc, opOf } = open(t, program(`func.func @main(%x: tensor<6xf32> ${on('[{"model"}]')}) {\n return\n}`));
  const argument = { op: opOf("@main"), argument: 0 };
  assert.deepEqual(doc.sharding(argument), { axes: [["model:(1)2"]], inferred: true });
  assert.match(doc.explainSharding(argument)[0].sentence, /must be cut evenly/);
});

test("each call propagates on its own, and recursion stops it", (t) => {
  const { doc, resultOf } = open(
    t,
    program(`func.func private @shared(%v: ${T}) -> ${T} {
      %inner = stablehlo.tanh %v : ${T}
      return %inner : ${T}
    }
    func.func private @again(%v: ${T}) -> ${T} {
      %deeper = call @again(%v) : (${T}) -> ${T}
      return %deeper : ${T}
    }
    func.func @main(%a: ${T} ${on('[{"data"}, {}]')}, %b: ${T} ${on('[{}, {"model"}]')}) {
      %first = call @shared(%a) : (${T}) -> ${T}
      %second = call @shared(%b) : (${T}) -> ${T}
      %third = call @again(%b) : (${T}) -> ${T}
      return
    }`),
  );
  assert.deepEqual(doc.sharding(resultOf("%second =")).axes, [[], ["model"]]);
  assert.deepEqual(doc.sharding(resultOf("%inner =")).axes, [["data"], []]);
  assert.match(doc.explainSharding(resultOf("%third ="))[0].sentence, /recursive call/);
});

test("shardings that have been through HLO as strings propagate too", (t) => {
  const string = (text) => JSON.stringify(text).replaceAll('\\"', "\\22");
  const { doc, resultOf } = open(
    t,
    `module attributes {mhlo.frontend_attributes = {xla.sdy.meshes = ${string('{grid = #sdy.mesh<["data"=2]>}')}}} {
      func.func @main(%x: ${T} {mhlo.frontend_attributes = {xla.sdy.sharding = ${string('#sdy.sharding<@grid, [{"data"}, {}]>')}}}) -> ${T} {
        %turned = stablehlo.transpose %x, dims = [1, 0] : (${T}) -> ${T}
        return %turned : ${T}
      }
    }`,
  );
  assert.deepEqual(doc.sharding(resultOf("%turned =")), { axes: [[], ["data"]], inferred: true });
});

test("a real dump is split alike from Shardy's attributes and after the pass has written them in", (t) => {
  const { doc } = open(t, readFileSync(new URL("dumps/jax-mlp.sdy.mlir", import.meta.url), "utf8"));
  const { doc: written } = open(t, doc.run("propagate-shardings").print());
  const products = doc
    .operations()
    .flatMap(({ kind }, op) => (kind.endsWith("dot_general") ? [{ op, result: 0 }] : []));
  assert.deepEqual(doc.sharding(products[0]), { axes: [["data"], ["model"]], inferred: true });
  for (const value of products) {
    assert.deepEqual(written.sharding(value), { axes: doc.sharding(value).axes, inferred: false });
  }
});

test("whatever is written, the pass writes only shardings that are valid, and keeps what is closed", (t) => {
  const dimension = (axes, isOpen) => `{${[...axes, ...(isOpen ? ["?"] : [])].join(", ")}}`;
  const sharding = fc
    .tuple(fc.shuffledSubarray(['"data"', '"model"']), fc.nat(2), fc.boolean(), fc.boolean())
    .map(([axes, cut, first, second]) => ({
      text: `[${dimension(axes.slice(0, cut), first)}, ${dimension(axes.slice(cut), second)}]`,
      closed: first ? undefined : axes.slice(0, cut).map((axis) => axis.slice(1, -1)),
    }));
  const ops = [
    (a, b) => `stablehlo.add ${a}, ${b} : ${T}`,
    (a, b) => `stablehlo.dot_general ${a}, ${b}, contracting_dims = [1] x [0] : (${T}, ${T}) -> ${T}`,
    (a) => `stablehlo.transpose ${a}, dims = [1, 0] : (${T}) -> ${T}`,
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...ops), fc.nat(), fc.nat()), { minLength: 1, maxLength: 8 });
  const check = (first, second, result, body) => {
    const lines = body.map(([op, a, b], at) => `%v${at + 2} = ${op(`%v${a % (at + 2)}`, `%v${b % (at + 2)}`)}`);
    const { doc, opOf } = open(
      t,
      program(`func.func @main(%v0: ${T} ${on(first.text)}, %v1: ${T} ${on(second.text)}) -> (${T} ${on(result.text)}) {
        ${lines.join("\n")}
        return %v${body.length + 1} : ${T}
      }`),
    );
    if (first.closed) assert.deepEqual(doc.sharding({ op: opOf("@main"), argument: 0 }).axes[0], first.closed);
    const written = doc.run("propagate-shardings");
    assert.deepEqual(written.diagnostics(), []);
    written.dispose();
  };
  fc.assert(fc.property(sharding, sharding, sharding, steps, check), { seed: 1, numRuns: 60 });
});
