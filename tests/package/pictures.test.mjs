// The pictures of attributes, as the core gives them to the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { loadPageModule, withDocument } from "../support/module.mjs";

const module = await loadPageModule();

/** Calls `use` with a function from the dials' settings to the picture of the first op of that kind. */
function withPicture(text, kind, use) {
  return withDocument(module, text, (document) => {
    const index = document.operations().findIndex((op) => op.kind.endsWith(kind));
    assert.ok(index >= 0, `no ${kind}`);
    return use((choices = []) => module.opPicture(document, index, choices));
  });
}

/** The picture of `%r = op`, whose operands are %a, %b and %c, or the constants that `before` defines. */
function pictureOf(op, operands, result, { before = "", choices } = {}) {
  const type = (shape) => `tensor<${/[if]\d+$/.test(shape) ? shape : `${shape}xf32`}>`;
  const named = operands.map((shape, index) => `%${"abc"[index]}: ${type(shape)}`);
  const text = `func.func @f(${named.filter((argument) => !before.includes(`${argument.slice(0, 2)} =`))}) {
    ${before}
    %r = ${op} : (${operands.map(type)}) -> ${type(result)}
    return
  }`;
  return withPicture(text, /[\w.]+/.exec(op)[0], (draw) => draw(choices));
}

const constant = (name, value, type) =>
  `${name} = "tf.Const"() {value = dense<${value}> : tensor<${type}>} : () -> tensor<${type}>\n`;
const facts = (picture) => picture.facts.map(({ value }) => value);
const clashes = ({ rows }) =>
  rows.flatMap(({ name, boxes }) => boxes.flatMap((box) => (box.isClash ? `${name} ${box.text}` : [])));
const taken = ({ ticks }) =>
  ticks.filter(({ state, kind }) => state === "taken" && kind === "element").map(({ label }) => Number(label));
/** A character a tick: `#` is taken, `.` another element, `p` padding, `x` out of bounds. */
const strip = ({ ticks }) =>
  ticks
    .map(({ kind, state }) => ({ padding: "p", outside: "x", gap: "…" })[kind] ?? (state === "taken" ? "#" : "."))
    .join("");

test("a contraction is the same picture in every dialect", () => {
  const dot = pictureOf(
    "stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [2]",
    ["8x64x32", "8x16x32"],
    "8x64x16",
  );
  assert.deepEqual(facts(dot), ["abc,adc->abd", "262,144"]);
  assert.deepEqual(
    dot.strands.map(({ meaning }) => meaning),
    ["batch", "free", "contracting", "free"],
  );
  assert.match(dot.sentence, /sums over dimension 2 \(32\) of %a paired with dimension 2 \(32\) of %b/);
  assert.deepEqual(pictureOf('"tf.BatchMatMulV2"(%a, %b) {adj_y = true}', ["8x64x32", "8x16x32"], "8x64x16"), dot);
});

test("an einsum keeps its letters, and a size that is not known stays in the count", () => {
  const picture = pictureOf('"tf.Einsum"(%a, %b) {equation = "qd,kd->qk"}', ["?x4294967296", "3x4294967296"], "?x3");
  assert.deepEqual(facts(picture), ["qd,kd->qk", "12,884,901,888 × q"]);
});

test("an invalid op keeps its picture, with the clash marked and no count", () => {
  const dot = pictureOf("stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]", ["4x128", "100x8"], "4x8");
  assert.deepEqual(clashes(dot), ["%a 128", "%r Σ", "%b 100"]);
  assert.deepEqual(facts(dot), ["ab,bc->ac"]);
  assert.match(dot.clash, /128 and 100/);
  assert.deepEqual(clashes(pictureOf("stablehlo.transpose %a, dims = [1, 0]", ["2x3"], "2x3")), ["%a 3", "%r 2"]);
  assert.equal(strip(pictureOf("stablehlo.slice %a [2:7:2]", ["5"], "3").boards[0].across), "..#.#xx");
});

test("the sentence says which dimension goes where", () => {
  const cases = [
    ["stablehlo.broadcast_in_dim %a, dims = [2, 1]", ["5x1"], "2x3x5", /Repeats %a along dimensions 0 and 1 \(2×3\)/],
    ["stablehlo.transpose %a, dims = [2, 0, 1]", ["2x3x4"], "4x2x3", /become dimensions 1, 2 and 0 of %r/],
    ["stablehlo.reshape %a", ["2x3x20"], "6x4x5", /merges dimensions 0 and 1 \(2×3\).* splits dimension 2 \(20\)/],
    ["stablehlo.reshape %a", ["2x3"], "3x2", /regroups dimensions 0 and 1 \(2×3\)/],
    ["stablehlo.concatenate %a, %b, dim = 0", ["2", "3"], "5", /%a \(indices 0 to 1\) and %b \(indices 2 to 4\)/],
  ];
  for (const [op, operands, result, words] of cases) assert.match(pictureOf(op, operands, result).sentence, words);
  assert.equal(pictureOf('"tf.AddV2"(%a, %b)', ["2x3", "2x3"], "2x3"), undefined);
});

test("a strip shows where the elements of a pad or a slice lie, however long it is", () => {
  const pad = pictureOf("stablehlo.pad %a, %b, low = [2], high = [-1], interior = [1]", ["3", "f32"], "6");
  assert.equal(strip(pad.boards[0].across), "pp#p#px");
  const long = pictureOf("stablehlo.slice %a [5:999999999999]", ["1000000000000"], "999999999994").boards[0].across;
  assert.ok(long.ticks.length <= 15);
  assert.deepEqual([taken(long)[0], taken(long).at(-1)], [5, 999999999998]);
  const before = constant("%b", -2, "1xi32") + constant("%c", -3, "1xi32");
  const backwards = `func.func @f(%a: tensor<9xf32>) {
    ${before}
    %r = "tf.StridedSlice"(%a, %b, %b, %c) {end_mask = 1} : (tensor<9xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
    return
  }`;
  withPicture(backwards, "StridedSlice", (draw) => assert.deepEqual(taken(draw().boards[0].across), [1, 4, 7]));
});

test("SAME puts the odd element of padding at the end, and a dial stops at the last window", () => {
  const picture = pictureOf(
    '"tf.Conv2D"(%a, %b) {strides = [1, 2, 2, 1], padding = "SAME"}',
    ["1x6x6x3", "3x3x3x8"],
    "1x3x3x8",
    { choices: [0, 99] },
  );
  assert.equal(strip(picture.boards[0].down), "###...p");
  assert.equal(strip(picture.boards[0].across), "....##p");
  assert.deepEqual(facts(picture), [String(3 * 3 * 8 * 3 * 3 * 3)]);
});

test("a gather reads constant indices, and supposes the others", () => {
  const op = '"tf.GatherV2"(%a, %b, %c)';
  const types = ["4x9x5", "2x2xi32", "i32"];
  const axis = constant("%c", 1, "i32");
  const before = axis + constant("%b", "[[3, 8], [7, 1]]", "2x2xi32");
  assert.equal(
    pictureOf(op, types, "4x2x2x5", { before, choices: [2, 1, 0, 4] }).trace,
    "As %b[1, 0] is 7, %r[2, 1, 0, 4] comes from %a[2, 7, 4].",
  );
  assert.equal(
    pictureOf(op, types, "4x2x2x5", { before: axis, choices: [2, 1, 0, 4, 9] }).trace,
    "If %b[1, 0] is 9, %r[2, 1, 0, 4] comes from %a[2, 9, 4]. That is out of bounds.",
  );
});

// Programs that JAX 0.9 lowered and ran. The kernels are all ones, and the windows and the scatters add.
const recorded = JSON.parse(readFileSync(new URL("pictures-jax.json", import.meta.url), "utf8"));
const elementAt = (tensor, place) => place.reduce((part, index) => part[index], tensor);
const placesIn = (shape) =>
  shape.reduce((places, size) => places.flatMap((place) => [...Array(size).keys()].map((i) => [...place, i])), [[]]);

test("following the pictures element by element gives what JAX computed", () => {
  for (const { kind, text, operand, indices, updates, shape, result } of recorded) {
    withPicture(text, `.${kind}`, (draw) => {
      const computed = structuredClone(updates ? operand : result);
      for (const place of placesIn(shape)) {
        if (!indices) {
          const [{ down, across }] = draw(place).boards;
          const covered = taken(down).flatMap((row) => taken(across).map((column) => operand[row][column]));
          computed[place[0]][place[1]] = covered.reduce((sum, element) => sum + element, 0);
          continue;
        }
        const index = elementAt(indices, JSON.parse(/\[.*?\]/.exec(draw(place).trace)[0].replace(/(, )?:/, "")));
        const { trace } = draw([...place, ...index]);
        const inTable = JSON.parse(/(\[[^\]]*\])\./.exec(trace)[1]);
        if (!updates) elementAt(computed, place.slice(0, -1))[place.at(-1)] = elementAt(operand, inTable);
        else if (!trace.includes("skipped")) {
          elementAt(computed, inTable.slice(0, -1))[inTable.at(-1)] += elementAt(updates, place);
        }
      }
      assert.deepEqual(computed, result, text);
    });
  }
});

function collective(op, mesh = '<["data"=2, "model"=4]>') {
  const text = `sdy.mesh @mesh = ${mesh}
  func.func @f(%a: tensor<8xf32>) {
    %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{}]>] out_shardings=[<@mesh, [{}]>] manual_axes={"data", "model"} (%b: tensor<8xf32>) {
      %1 = ${op.replace("}", ", channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}")} : (tensor<8xf32>) -> tensor<8xf32>
      sdy.return %1 : tensor<8xf32>
    } : (tensor<8xf32>) -> tensor<8xf32>
    return
  }`;
  return withPicture(text, /[\w.]+/.exec(op)[0], (draw) => draw());
}

test("groups and pairs lie on the mesh", () => {
  const groups = (rows) => `"stablehlo.collective_broadcast"(%b) {replica_groups = dense<${rows}> : tensor<4x2xi64>}`;
  const columns = collective(groups("[[0, 4], [1, 5], [2, 6], [3, 7]]"));
  assert.match(columns.sentence, /4 groups of 2 along data:/);
  assert.equal(columns.devices.columns, 4);
  assert.equal(columns.devices.cells.map(({ groups }) => groups).join(""), "01230123");

  const shuffled = '<["data"=2, "model"=4], device_ids=[0, 2, 4, 6, 1, 3, 5, 7]>';
  assert.match(collective(groups("[[0, 1], [2, 3], [4, 5], [6, 7]]"), shuffled).sentence, /along data:/);

  const twice = collective(groups("[[0, 4], [1, 5], [2, 6], [3, 6]]"));
  assert.deepEqual(
    twice.devices.cells.flatMap(({ id, isClash }) => (isClash ? id : [])),
    [6],
  );

  const ring = collective(
    '"stablehlo.collective_permute"(%b) {source_target_pairs = dense<[[1, 0], [0, 3]]> : tensor<2x2xi64>}',
  );
  assert.match(ring.sentence, /along model, 1 step back in a ring/);
});

test("whatever number is changed, a picture is small", () => {
  const numbers = ["0", "1", "-1", "7", "4294967296", "9223372036854775807"];
  let drawn = 0;
  for (const { kind, text } of recorded.filter((_, index) => index % 4 === 0)) {
    const start = text.indexOf(`stablehlo.${kind}`);
    for (const { 0: digits, index } of text.slice(start, text.indexOf("\n", start)).matchAll(/(?<![a-wyz%\d])\d+/g)) {
      const changed = text.slice(0, start + index) + numbers[index % 6] + text.slice(start + index + digits.length);
      withPicture(changed, `.${kind}`, (draw) => {
        const picture = draw([1e300, Number.NaN, -5]);
        drawn += picture ? 1 : 0;
        assert.ok(JSON.stringify(picture ?? "").length < 20_000, changed);
      });
    }
  }
  assert.ok(drawn > 20);
});

test("a point of a structured op lights the elements that its maps reach", () => {
  const convolution = (output) => `func.func @f(%x: memref<1x7x1xf32>, %w: memref<2x1x1xf32>, %y: memref<${output}>) {
    linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%x, %w : memref<1x7x1xf32>, memref<2x1x1xf32>) outs(%y : memref<${output}>)
    return
  }`;
  const picture = withPicture(convolution("1x3x1xf32"), "wcf", (draw) => draw([0, 1, 0, 1, 0]));
  assert.equal(
    picture.trace.replaceAll("\u00a0", " "),
    "At (0, 1, 0, 1, 0) the body reads %x[0, 4, 0] and %w[1, 0, 0], and updates %y[0, 1, 0].",
  );
  const input = picture.boards.find(({ caption }) => caption.includes("%x")).across;
  assert.equal(input.title, "w * 2 + x * 2");
  assert.equal(input.ticks.map(({ state }) => state[0]).join(""), "ppsptpp");

  const broken = withPicture(convolution("1x3x5xf32"), "wcf", (draw) => draw());
  assert.deepEqual([clashes(broken), broken.boards], [["%y 5", "%w 1"], []]);
});

test("a subview lies in its source and in memory, and a cell of memory names its element", () => {
  const text = `func.func @f(%m: memref<4x8xf32>, %i: index) {
    %v = memref.subview %m[%i, 1] [2, 3] [1, 2] : memref<4x8xf32> to memref<2x3xf32, strided<[8, 2], offset: ?>>
    return
  }`;
  const { trace, dials, boards } = withPicture(text, "subview", (draw) => draw([1, 2, 9]));
  // The offset is supposed, and goes only as far as the box fits.
  assert.deepEqual([dials[2].isSupposed, dials[2].value], [true, 2]);
  assert.equal(trace, "%v[1, 2] is %m[3, 5], which lies at 17 + 1×8 + 2×2 = 29 in memory.");
  const held = boards[1].cells.flatMap(({ state, choices }, address) =>
    state === "plain" ? [] : [[address, ...choices]],
  );
  assert.deepEqual(held, [
    [17, 0, 0],
    [19, 0, 1],
    [21, 0, 2],
    [25, 1, 0],
    [27, 1, 1],
    [29, 1, 2],
  ]);
});

test("a layout may walk backward, and one of any size stays small", () => {
  const draw = (type, choices) => withPicture(`func.func @f(%m: ${type}) { return }`, "func.func", (at) => at(choices));
  assert.equal(draw("memref<3xf32, strided<[-2], offset: 5>>", [2]).trace, "%m[2] lies at 5 + 2×-2 = 1 in memory.");
  const large = draw("memref<100000x100000xf32, strided<[1, 100000]>>", [7, 99999]);
  assert.match(large.trace, /= 9999900007 in memory/);
  assert.ok(large.boards[1].cells.length <= 80);
});
