// Running linalg, and lowering to it and from it. No way of running and no pass may change a result.
import assert from "node:assert/strict";
import test from "node:test";
import { createEngine } from "../../dist/index.js";

const engine = await createEngine();
const errorsOf = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error").map((d) => d.message);

/** What @f gives and leaves in its arguments, after `pipeline` if there is one, and the kinds of op that did it. */
function run(text, args, pipeline) {
  const source = engine.open(text, { strict: true });
  const doc = pipeline ? source.run(pipeline) : source;
  try {
    assert.deepEqual(errorsOf(doc.diagnostics()), [], text);
    const outcome = doc.evaluate({ entry: "f", args });
    return {
      values: [...outcome.results, ...outcome.arguments].flatMap((each) => (each ? [[...each.values]] : [])),
      errors: errorsOf(outcome.diagnostics),
      kinds: doc.operations().map(({ kind }) => kind),
    };
  } finally {
    for (const each of new Set([doc, source])) each.dispose();
  }
}

function randomFrom(seed) {
  const below = (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) % count;
  };
  return { below, pick: (list) => list[below(list.length)] };
}

const typeOf = (kind, shape) => `${kind}<${[...shape, "f32"].join("x")}>`;
const mapOf = (rank, indices) => `affine_map<(${["i", "j", "k"].slice(0, rank)}) -> (${indices})>`;
/** Sevenths, so that the order of a sum shows in its bits. */
function elements(shape, random) {
  const nest = ([size, ...rest]) =>
    size === undefined
      ? ((random.below(41) - 20) / 7).toFixed(5)
      : `[${Array.from({ length: size }, () => nest(rest))}]`;
  return `dense<${nest(shape)}> : ${typeOf("tensor", shape)}`;
}

function generic(kind, shape, maps, [a, b, out], body) {
  const type = typeOf(kind, shape);
  return `linalg.generic {indexing_maps = [${maps.map((indices) => mapOf(3, indices))}],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(${a}, ${b} : ${type}, ${type}) outs(${out} : ${type}) {
    ^bb0(%x: f32, %y: f32, %o: f32):
      ${body}
      linalg.yield %r : f32
    }${kind === "tensor" ? ` -> ${type}` : ""}`;
}

const bodies = [
  "%p = arith.mulf %x, %y : f32\n%r = arith.addf %o, %p : f32",
  "%p = arith.subf %x, %o : f32\n%r = arith.mulf %p, %y : f32",
  "%r = arith.subf %x, %y : f32",
  `%i = linalg.index 1 : index\n%n = arith.index_cast %i : index to i32
   %p = arith.sitofp %n : i32 to f32\n%r = arith.addf %p, %x : f32`,
];

test("a generic op on buffers gives the bits of its loops, however it indexes them and however they overlap", () => {
  const random = randomFrom(7);
  for (let round = 0; round < 60; round++) {
    const odd = () => random.pick(["i", "j", "k", "i", "j", "0", "2 - j", "(i + k) mod 3", "k floordiv 2"]);
    const maps = [
      ["i", "k"],
      [random.pick(["j", "j", "j", "i"]), odd()],
      random.pick([
        ["i", "j"],
        ["j", odd()],
      ]),
    ];
    const buffers = ["%a", random.pick(["%a", "%b"]), random.pick(["%a", "%c", "%c", "%c"])];
    const text = `func.func @f(%a: memref<3x3xf32>, %b: memref<3x3xf32>, %c: memref<3x3xf32>) {
      ${generic("memref", [3, 3], maps, buffers, random.pick(bodies))}
      return
    }`;
    const args = buffers.map(() => elements([3, 3], random));
    const direct = run(text, args);
    assert.deepEqual(direct.errors, [], text);
    const loops = run(text, args, round % 2 ? "convert-linalg-to-loops" : "convert-linalg-to-affine-loops");
    assert.ok(!loops.kinds.includes("linalg.generic"));
    assert.deepEqual(direct.values, loops.values, text);
  }
});

test("fusion keeps the results of chains of generic ops", () => {
  const random = randomFrom(11);
  let fused = 0;
  for (let round = 0; round < 30; round++) {
    const values = ["%a", "%b"];
    const order = () =>
      random.pick([
        ["i", "j", "k"],
        ["k", "i", "j"],
        ["j", "i", "k"],
      ]);
    const ops = [0, 1, 2].map((number) => {
      const maps = [
        order(),
        random.pick([order(), ["i", "0", "1 - k"]]),
        random.pick([order(), order(), ["i", "j", "0"]]),
      ];
      const operands = [values.at(-1), random.pick(values), random.pick(["%a", "%b"])];
      values.push(`%${number}`);
      return `%${number} = ${generic("tensor", [2, 2, 2], maps, operands, random.pick(bodies))}`;
    });
    const type = typeOf("tensor", [2, 2, 2]);
    const text = `func.func @f(%a: ${type}, %b: ${type}) -> ${type} {\n${ops.join("\n")}\nreturn %2 : ${type}\n}`;
    const args = [elements([2, 2, 2], random), elements([2, 2, 2], random)];
    const after = run(text, args, "linalg-fuse-elementwise-ops");
    assert.deepEqual([after.errors, after.values], [[], run(text, args).values], text);
    fused += 3 - after.kinds.filter((kind) => kind === "linalg.generic").length;
  }
  assert.ok(fused > 10, `only ${fused} ops were fused`);
});

test("an op with more points than run at once reaches each of them", () => {
  const text = `func.func @f() -> tensor<3x5000xindex> {
    %empty = tensor.empty() : tensor<3x5000xindex>
    %r = linalg.map outs(%empty : tensor<3x5000xindex>) (%o: index) {
      %i = linalg.index 0 : index
      %j = linalg.index 1 : index
      %d = arith.subi %j, %i : index
      linalg.yield %d : index
    }
    return %r : tensor<3x5000xindex>
  }`;
  const [values] = run(text, []).values;
  assert.deepEqual(
    values.map(Number),
    Array.from({ length: 15000 }, (_, at) => (at % 5000) - Math.floor(at / 5000)),
  );
});

test("a product into an empty tensor, and sizes that clash only in a run, are explained", () => {
  const matmul = (type, output) => `func.func @f(%a: ${type}, %b: ${type}) -> tensor<2x2xf32> {
    %zero = arith.constant 0.0 : f32
    %empty = tensor.empty() : tensor<2x2xf32>
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
    %r = linalg.matmul ins(%a, %b : ${type}, ${type}) outs(${output} : tensor<2x2xf32>) -> tensor<2x2xf32>
    return %r : tensor<2x2xf32>
  }`;
  const square = "dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>";
  assert.deepEqual(run(matmul("tensor<2x2xf32>", "%zeros"), [square, square]).values, [[7, 10, 15, 22]]);
  assert.match(run(matmul("tensor<2x2xf32>", "%empty"), [square, square]).errors.join(), /'linalg\.fill'/);
  const wide = "dense<1.0> : tensor<2x3xf32>";
  assert.match(run(matmul("tensor<?x?xf32>", "%zeros"), [wide, square]).errors.join(), /sizes are 3 and 2/);
});

test("softmax works along its dimension", () => {
  const text = `func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %r = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
    return %r : tensor<2x2xf32>
  }`;
  assert.deepEqual(run(text, ["dense<[[900.0, 0.0], [900.0, -900.0]]> : tensor<2x2xf32>"]).values, [[0.5, 1, 0.5, 0]]);
});

test("a product of narrow floats is still summed in wider ones once it is linalg", () => {
  const text = `func.func @f(%a: tensor<600xbf16>) -> tensor<bf16> {
    %r = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0] : (tensor<600xbf16>, tensor<600xbf16>) -> tensor<bf16>
    return %r : tensor<bf16>
  }`;
  // Summed in bf16, it would stop at 256.
  assert.deepEqual(run(text, ["dense<1.0> : tensor<600xbf16>"], "stablehlo-legalize-to-linalg").values, [[600]]);
});

test("StableHLO keeps its answers where arith has none", () => {
  const cases = [
    ["divide %a, %b : T", [-1, -128, -3, 0, 0]],
    ["remainder %a, %b : T", [7, 0, -1, 1, -9]],
    ["shift_left %a, %b : T", [7, 0, -28, 0, 0]],
    ["shift_right_arithmetic %a, %b : T", [7, -1, -2, 0, -1]],
    ["shift_right_logical %a, %b : T", [7, 0, 62, 0, 0]],
    ["convert %x : (tensor<5xf32>) -> T", [0, 127, -128, -2, 127]],
  ];
  const args = [
    "dense<[7, -128, -7, 1, -9]> : tensor<5xi8>",
    "dense<[0, -1, 2, 8, 100]> : tensor<5xi8>",
    "dense<[0x7FC00000, 128.0, -1.0e9, -2.9, 0x7F800000]> : tensor<5xf32>",
  ];
  for (const [op, expected] of cases) {
    const text = `func.func @f(%a: T, %b: T, %x: tensor<5xf32>) -> T {\n%r = stablehlo.${op}\nreturn %r : T\n}`;
    const { values, kinds } = run(text.replaceAll("T", "tensor<5xi8>"), args, "stablehlo-legalize-to-linalg");
    assert.deepEqual([values, kinds.filter((kind) => kind.startsWith("stablehlo."))], [[expected], []], op);
  }
});
