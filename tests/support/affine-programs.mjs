// Small programs of affine and scf for fast-check, whose results depend on the order of their turns.
import fc from "fast-check";

const type = "memref<24x24xi32>";
const viewType = "memref<23x23xi32, strided<[24, 1], offset: 1>>";
const small = (min, max) => fc.integer({ min, max });

/** With counters from 0 to 9, each of these stays within 24 elements. */
const subscript = (counters) => {
  const counter = fc.constantFrom(...counters);
  return fc.oneof(
    { weight: 6, arbitrary: fc.tuple(counter, small(1, 3)).map(([i, n]) => `${i} + ${n}`) },
    small(0, 2).map(String),
    fc.tuple(counter, counter).map(([i, j]) => `${i} + ${j}`),
    counter.map((i) => `${i} * 2`),
    counter.map((i) => `10 - ${i}`),
    fc
      .tuple(counter, fc.constantFrom("floordiv", "ceildiv", "mod"), small(2, 3))
      .map(([i, op, n]) => `(${i} - 3) ${op} ${n} + 2`),
  );
};

const element = (counters) =>
  fc
    .tuple(fc.constantFrom("%a", "%a", "%b", "%view"), subscript(counters), subscript(counters))
    .map(([buffer, row, column]) => {
      const layout = buffer === "%view" ? viewType : type;
      return `${buffer}[${row}, ${column}] : ${layout}`;
    });

const statement = (counters, id) =>
  fc
    .record({
      from: element(counters),
      to: element(counters),
      scales: fc.boolean(),
      guard: fc.option(fc.constantFrom(...counters), { freq: 2 }),
    })
    .map(({ from, to, scales, guard }) => {
      const lines = `%x${id} = affine.load ${from}
        %y${id} = affine.load ${to}
        ${scales ? `%z${id} = arith.muli %y${id}, %three : i32` : ""}
        %s${id} = arith.addi %x${id}, %${scales ? "z" : "y"}${id} : i32
        affine.store %s${id}, ${to}`;
      return guard
        ? `affine.if affine_set<(d0)[s0] : (d0 mod 2 == 0, s0 - d0 + 2 >= 0)>(${guard})[%n] {\n${lines}\n}`
        : lines;
    });

const header = (counter, outer) =>
  fc
    .tuple(
      fc.constantFrom("0", "0", "1", "3", "%m"),
      fc.constantFrom(
        "4",
        "6",
        "7",
        "9",
        "1",
        "%n",
        "%n",
        "min affine_map<()[s0] -> (s0, 5)>()[%n]",
        ...outer.map((i) => `affine_map<(d0) -> (d0)>(${i})`),
      ),
      fc.constantFrom(1, 1, 1, 2, 3),
    )
    .map(([lower, upper, step]) => `affine.for ${counter} = ${lower} to ${upper} step ${step}`);

const nest = small(1, 3).chain((depth) => {
  const counters = ["%i", "%j", "%k"].slice(0, depth);
  return fc
    .tuple(
      fc.tuple(...counters.map((counter, at) => header(counter, counters.slice(0, at)))),
      statement(counters, 0),
      fc.option(statement(counters, 1), { freq: 2 }),
    )
    .map(([headers, ...body]) => `${headers.join(" {\n")} {\n${body.filter(Boolean).join("\n")}\n${"}".repeat(depth)}`);
});

/** Each defines `%r`. */
const result = fc.oneof(
  header("%i", []).map(
    (loop) => `%r, %other = ${loop} iter_args(%p = %three, %q = %three) -> (i32, i32) {
      %at = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%m]
      %least = affine.min affine_map<(d0) -> (d0, 4)>(%at)
      %row, %column = affine.delinearize_index %at into (4) : index, index
      %flat = affine.linearize_index [%column, %row] by (4, 5) : index
      %x = affine.load %a[%flat, %at] : ${type}
      %y = memref.load %b[%least, %i] : ${type}
      %t = arith.muli %p, %x : i32
      %u = arith.addi %t, %y : i32
      affine.yield %q, %u : i32, i32
    }`,
  ),
  fc.tuple(fc.constantFrom("addi", "muli", "andi", "ori"), small(1, 2)).map(
    ([
      kind,
      step,
    ]) => `%r = affine.parallel (%i, %j) = (max(1, symbol(%m)), 0) to (symbol(%n), 3) step (${step}, 1) reduce ("${kind}") -> i32 {
      %x = affine.load %a[%i, %j] : ${type}
      affine.yield %x : i32
    }`,
  ),
  fc.constant(`%r = scf.index_switch %n -> i32
    case 2 { scf.yield %three : i32 }
    case 5 {
      %e = scf.execute_region -> i32 { scf.yield %three : i32 }
      %d = arith.addi %e, %e : i32
      scf.yield %d : i32
    }
    default {
      %w = scf.while (%v = %three) : (i32) -> i32 {
        %limit = arith.constant 99 : i32
        %more = arith.cmpi slt, %v, %limit : i32
        scf.condition(%more) %v : i32
      } do {
      ^bb0(%v: i32):
        %next = arith.muli %v, %three : i32
        scf.yield %next : i32
      }
      scf.forall (%i, %j) in (2, %m) { memref.store %w, %b[%i, %j] : ${type} }
      scf.yield %w : i32
    }`),
);

const contents = (factor) =>
  `dense<${JSON.stringify(Array.from({ length: 24 }, (_, row) => Array.from({ length: 24 }, (_, column) => (row * 24 + column) * factor + 1)))}> : ${type}`;

/** `{ text, args }`, for the function `main`. */
export const affinePrograms = fc.tuple(nest, result, small(0, 4), small(0, 9)).map(([loops, last, m, n]) => ({
  text: `func.func @main(%a: ${type}, %b: ${type}, %m: index, %n: index) -> (i32, ${type}, ${type}) {
    %three = arith.constant 3 : i32
    %view = memref.subview %a[0, 1] [23, 23] [1, 1] : ${type} to ${viewType}
    ${loops}
    ${last}
    return %r, %a, %b : i32, ${type}, ${type}
  }`,
  args: [contents(1), contents(-7), `${m} : index`, `${n} : index`],
}));

export const affinePipelines = fc
  .tuple(
    fc.subarray([0, 1]),
    fc.constantFrom("tile-size=2", "tile-size=3", "tile-size=4", "tile-sizes=2,4,1", "tile-sizes=1,3"),
    fc.constantFrom(
      "unroll-factor=2",
      "unroll-factor=3",
      "unroll-factor=-1",
      "unroll-factor=-1 unroll-full-threshold=6",
      "unroll-factor=5 unroll-up-to-factor",
    ),
    fc.constantFrom([], ["canonicalize"], ["lower-affine"], ["lower-affine", "convert-scf-to-cf"]),
  )
  .map(([chosen, tiling, unrolling, lowering]) =>
    [
      ...chosen.map((at) => [`affine-loop-tile{${tiling}}`, `affine-loop-unroll{${unrolling}}`][at]),
      ...lowering,
    ].join(),
  )
  .filter(Boolean);
