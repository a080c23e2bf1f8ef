import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { importSource } from "../support/source.mjs";

const { loadModule, openDocument } = await importSource("wasm/src/module.ts");
const module = await loadModule();

const example = (name) => readFileSync(new URL(`../../web/examples/files/${name}.pir`, import.meta.url), "utf8");
const SPELLINGS = readFileSync(new URL("../files/pir/spellings.pir", import.meta.url), "utf8")
  .replace(/^\/\/[=>].*\n/gm, "")
  .split("// -----\n");
const AS_WRITTEN = { place: false, devices: [], soft: false, cpuOnly: [] };

function using(text, use, options) {
  const doc = openDocument(module, text, options);
  try {
    return use(doc);
  } finally {
    doc.delete();
  }
}

const print = (doc) => doc.print({ generic: false, locations: false });
const codesOf = (text, options) => using(text, (doc) => doc.diagnostics().map(({ code }) => code), options);
const syntaxOf = (text, options) => using(text, (doc) => doc.summary().syntax, options);
const applied = (text, edits) =>
  edits.reduceRight((result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to), text);

const OP =
  '(%0) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2],stop_gradient:[true]} : () -> tensor<2xf32>';

test("the syntax is detected, unless it is chosen", () => {
  for (const text of [OP, `Some title\n\nfile.cc:12] ${OP}`, `# ${OP}`, `\uFEFF{\r\n${OP}\r\n}\r\n`]) {
    assert.equal(syntaxOf(text), "pir", text);
    assert.deepEqual(codesOf(text), /\r|title/.test(text) ? ["skipped-text"] : [], text);
  }
  const mlir = '%0 = "demo.op"() : () -> i32';
  for (const text of ["", mlir, `// ${OP}\n${mlir}`, `"demo.op"() {a = "() = \\22x\\22 ("} : () -> ()`]) {
    assert.equal(syntaxOf(text), "mlir", text);
  }
  assert.equal(syntaxOf(OP, { syntax: "mlir" }), "mlir");
  assert.deepEqual(codesOf(mlir, { syntax: "pir" }), ["syntax"]);
  assert.deepEqual(codesOf("{\n}\n", { syntax: "pir" }), []);
});

test("PIR's builtin and cf ops are not MLIR's", () => {
  assert.deepEqual(codesOf('"cf.yield"() : () -> ()'), ["unknown-op"]);
  assert.deepEqual(codesOf('() = "cf.br" () {} : () ->'), []);
});

const { type, attribute } = fc.letrec((tie) => {
  const list = (item) => fc.array(item, { maxLength: 3 });
  const integer = fc.integer().map(String);
  const tagged = (tag, value) => fc.tuple(fc.constantFrom("", `(${tag})`), value).map((parts) => parts.join(""));
  const tensor = fc
    .tuple(
      fc.constantFrom("tensor", "builtin.tensor", "pd_op.tensor", "gpu_tensor", "pd_op.selectedrows"),
      list(fc.integer({ min: -1, max: 99 })),
      fc.constantFrom("b", "bf16", "u8", "index", "c64", "f8e5m2", "undefined"),
    )
    .map(([keyword, shape, element]) => `${keyword}<${[...shape, element].join("x")}>`);
  const string = fc
    .array(fc.constantFrom('\\"', "\\n", ",", "}", "]", "\n", " ", "é", "a", ":"))
    .map((parts) => `"${parts.join("")}"`);
  return {
    type: fc.oneof(
      { maxDepth: 2 },
      tensor,
      fc.constant("<<NULL TYPE>>"),
      list(tie("type")).map((types) => `vec[${types}]`),
    ),
    attribute: fc.oneof(
      { maxDepth: 2 },
      tagged("Int32", integer),
      tagged("Double", fc.double({ noNaN: true, noDefaultInfinity: true }).map(String)),
      tagged(
        "pd_op.IntArray",
        list(integer).map((values) => `[${values}]`),
      ),
      tagged("pd_op.Place", fc.constantFrom("Place(cpu)", "Place(gpu:1)")),
      tagged("pd_op.DataLayout", fc.constantFrom("NCHW", "Undefined(AnyLayout)")),
      string,
      tie("type"),
      list(tie("attribute")).map((elements) => `[${elements}]`),
    ),
  };
});

/** As Paddle would print it. Each op uses some of the values before it. */
const program = fc
  .array(
    fc.tuple(
      fc.array(fc.nat(), { maxLength: 3 }),
      fc.array(attribute, { maxLength: 3 }),
      fc.array(type, { maxLength: 2 }),
    ),
    { minLength: 1 },
  )
  .map((ops) => {
    const values = [];
    const lines = ops.map(([picks, attributes, types]) => {
      const operands = picks.map((pick) => values[pick % (values.length + 1)] ?? ["<<NULL VALUE>>", "<<NULL TYPE>>"]);
      const results = types.map((each) => `%${values.push([`%${values.length}`, each]) - 1}`);
      const column = (index) => operands.map((operand) => operand[index]).join(", ");
      const entries = attributes.map((value, at) => `k${at}:${value}`);
      return `    (${results.join(", ")}) = "pd_op.op" (${column(0)}) {${entries}} : (${column(1)}) -> ${types.join(", ")}\n`;
    });
    return `{\n${lines.join("")}}\n`;
  });

function assertShowsAsMlir(doc) {
  const mlir = module.showAsMlir(doc);
  const kindsOf = (each) => each.operations().filter(({ kind }) => !/^pir\.(null|undefined|program)$/.test(kind));
  using(
    mlir,
    (read) => assert.deepEqual([read.summary().errors, kindsOf(read).length], [0, kindsOf(doc).length], mlir),
    { strict: true },
  );
}

test("a generated program prints as it was written, and is valid when shown as MLIR", () => {
  const holds = (text) =>
    using(text, (doc) => {
      assert.deepEqual(doc.diagnostics(), []);
      assert.equal(print(doc), text);
      assertShowsAsMlir(doc);
    });
  fc.assert(fc.property(program, holds), { seed: 6, numRuns: 200 });
});

test("every spelling, and an excerpt, is valid when shown as MLIR", () => {
  const excerpt = example("network").split("\n").slice(10, 15).join("\n");
  for (const text of [...SPELLINGS, example("lowered"), example("distributed"), excerpt, `{\n${OP}\n}\n{\n${OP}\n}`]) {
    using(text, assertShowsAsMlir);
  }
  const shown = using(
    `${OP}\n() = "cf.yield" (%0, <<NULL VALUE>>) {n:(Float)0.5} : (tensor<2xf32>, <<NULL TYPE>>) ->`,
    (doc) => module.showAsMlir(doc),
  );
  assert.equal(
    shown,
    `"builtin.module"() ({
  %null = "pir.null"() : () -> !pir.null
  %0 = "pd_op.data"() {dtype = #pd_op.data_type<float32>, name = "x", place = #pd_op.place<"cpu">, shape = [2], stop_gradient = [true]} : () -> tensor<2xf32>
  "pir_cf.yield"(%0, %null) {n = 5.000000e-01 : f32} : (tensor<2xf32>, !pir.null) -> ()
}) : () -> ()
`,
  );
});

test("a text that is cut anywhere, or lacks any one byte, gives diagnostics that lie within it", () => {
  const check = (text) =>
    using(
      text,
      (doc) => {
        for (const { from, to, code } of doc.diagnostics())
          assert.ok(from <= to && to <= text.length, `${code}: ${text}`);
        print(doc);
        module.showAsMlir(doc);
      },
      { syntax: "pir" },
    );
  for (const text of SPELLINGS) {
    for (let at = 0; at < text.length; at++) {
      check(text.slice(0, at));
      if (at % 3 === 0) check(text.slice(0, at) + text.slice(at + 1));
    }
  }
});

test("nesting is limited", () => {
  const groups = (depth) => '() = "cinn_op.group" () -> {\n'.repeat(depth) + "}\n".repeat(depth);
  const arrays = (depth) => `() = "a.b" () {k:${"[".repeat(depth)}${"]".repeat(depth)}} : () ->`;
  const vecs = (depth) => `(%0) = "a.b" () {} : () -> ${"vec[".repeat(depth)}${"]".repeat(depth)}`;
  for (const nest of [groups, arrays, vecs]) {
    assert.deepEqual(codesOf(nest(250)), []);
    assert.deepEqual(codesOf(nest(100_000)), ["limit-nesting"]);
  }
});

test("an attribute is set and removed in PIR's spelling", () => {
  const edit = (text, key, value, index = 1) =>
    using(text, (doc) => {
      const plan =
        value === null ? module.removeAttribute(doc, index, key) : module.setAttribute(doc, index, key, value);
      return plan.refusal || applied(text, plan.edits);
    });
  assert.equal(edit(OP, "stop_gradient", " [false] "), OP.replace("true", "false"));
  assert.equal(edit(OP, "exec_backend", "Place(cpu)"), OP.replace(",", ",exec_backend:Place(cpu),"));
  assert.equal(edit(OP, "value", "(Int32)0.5"), OP.replace("]}", "],value:(Int32)0.5}"));
  assert.equal(edit(OP, "name", null), OP.replace('name:"x",', ""));
  assert.equal(edit(OP, "stop_gradient", null), OP.replace(",stop_gradient:[true]", ""));
  for (const spilling of ["1,b:2", "[1", '"x', "1}"]) assert.match(edit(OP, "a", spilling), /one attribute/);

  const branch = `${OP.replace("2xf32", "b")}\n() = pd_op.if (%0) -> {\n} else {\n}`;
  assert.equal(edit(branch, "a", "1", 2), branch.replace("(%0) ->", "(%0) {a:1} ->"));
  assert.match(edit("() = cinn_op.group () -> {\n}", "a", "1"), /prints no attributes/);
});

test("a result that is left on another device is a transfer", () => {
  const { devices, transfers } = using(example("lowered"), (doc) => module.surveyDevices(doc, AS_WRITTEN, 10));
  assert.deepEqual(
    devices.map(({ name, ops }) => [name, ops]),
    [
      ["cpu", 3],
      ["gpu:0", 9],
    ],
  );
  assert.deepEqual(
    transfers.map(({ from, edges, tensors }) => [devices[from].name, edges, tensors.bytes]),
    [
      ["cpu", 1, 900 * 256 * 4],
      ["gpu:0", 3, (3 + 900 * 4 + 80 * 900) * 4],
    ],
  );
});

test("each line that is shown as MLIR has its origin", () => {
  const lines = [OP.replace("2xf32", "b"), "() = pd_op.if (%0) -> {", "} else {", "}"];
  const origins = using(`{\n${lines.join("\n")}\n}`, (doc) => module.originsOfMlir(doc, 100));
  assert.deepEqual(origins, ["{", ...lines, "}"]);
});

test("names are found, renamed and completed", () => {
  const text = SPELLINGS.find((each) => each.includes("@GRAD"));
  using(text, (doc) => {
    const use = text.lastIndexOf("%kwarg_w_0@GRAD");
    assert.equal(module.referencesAt(doc, use + 12).definition.from, text.indexOf("%kwarg_w_0@GRAD"));
    assert.equal(module.hoverAt(doc, use).title, "%kwarg_w_0@GRAD : tensor<2xf32>");
    assert.equal(applied(text, module.renameAt(doc, use, "g").edits), text.replaceAll("%kwarg_w_0@GRAD", "%g"));
  });
  const labelsAtEnd = (typed) =>
    using(typed, (doc) => module.completionsAt(doc, typed.length).items.map(({ label }) => label));
  assert.deepEqual(labelsAtEnd(`${OP}\n(%1) = "pd_op.relu" (%`), ["%0"]);
  assert.deepEqual(labelsAtEnd(`${OP}\n(%1) = "pd_op.relu" (%0) {a:d`), []);
});

test("completion and hover know the ops of the table, and their attributes", () => {
  const itemsAt = (marked) =>
    using(
      `${OP}\n${marked.replace("|", "")}`,
      (doc) => module.completionsAt(doc, OP.length + 1 + marked.indexOf("|")).items,
    );
  const insertsAt = (marked) => itemsAt(marked).map(({ before }) => before);
  const [op] = itemsAt('(%1) = "pd_op.matmul|');
  assert.deepEqual([op.label, op.detail], ["pd_op.matmul", "(x, y) -> out"]);
  const types = " : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>";
  assert.deepEqual(insertsAt(`(%1) = "pd_op.matmul" (%0, %0) {transpose_x:false,|}${types}`), ["transpose_y:"]);
  assert.deepEqual(insertsAt(`(%1) = "pd_op.matmul" (%0, %0) {transpose_x:|}${types}`), ["true", "false"]);
  assert.deepEqual(insertsAt('(%1) = "pd_op.cast" (%0) {dtype:bf|'), ["bfloat16"]);
  assert.deepEqual(insertsAt('(%1) = "pd_op.relu" (%0) {} : (t|'), []);

  using(OP, (doc) => {
    const factsAt = (word) =>
      module
        .hoverAt(doc, OP.indexOf(word))
        .facts.map(Object.values)
        .map(([, text]) => text);
    assert.ok(factsAt("pd_op").includes("name, shape, dtype, place"));
    assert.ok(factsAt("shape").includes("an array of integers"));
  });
});

test("a wrong shape has a fix, which carries it on to the users", () => {
  const program = (size) => `${OP}
(%1) = "pd_op.relu" (%0) {} : (tensor<2xf32>) -> tensor<${size}xf32>
(%2) = "pd_op.tanh" (%1) {} : (tensor<${size}xf32>) -> tensor<${size}xf32>`;
  const [warning, ...others] = using(program(3), (doc) => doc.diagnostics());
  assert.deepEqual([warning.severity, others], ["warning", []]);
  assert.equal(applied(program(3), warning.fixes[0].edits), program(2));
});

test("no op of the table trips over operands and attributes that make no sense", () => {
  const table = readFileSync(new URL("../../core/dialects/pir/op_table.inc", import.meta.url), "utf8");
  const lines = [...table.matchAll(/^~?(\w+)\|\|([^|\n]*)\|([^|\n]*)\|?([^|\n]*)/gm)];
  assert.ok(lines.length > 600);
  const integer = fc.constantFrom(-7, -1, 0, 1, 2, 3, "9223372036854775807", "-9223372036854775808");
  const integers = fc.array(integer, { maxLength: 4 }).map((list) => `[${list}]`);
  const tensor = fc
    .array(fc.constantFrom(-1, 0, 1, 2, 3), { maxLength: 5 })
    .map((sizes) => `tensor<${[...sizes, "f32"].join("x")}>`);
  const type = (slot) =>
    slot.includes("*")
      ? fc.oneof(
          tensor,
          fc.array(tensor, { maxLength: 2 }).map((list) => `vec[${list}]`),
        )
      : tensor;
  const words = {
    bool: ["true", "false"],
    str: ['"NCHW"', '"NHWC"', '"SAME"'],
    dtype: ["int64"],
    place: ["Place(cpu)"],
  };
  const attribute = (kind) =>
    words[kind] ? fc.constantFrom(...words[kind]) : /]|array/.test(kind) ? integers : integer;
  const operand = (slot) =>
    fc.oneof(
      type(slot).map((each) => [`"builtin.parameter" () {parameter_name:"p"}`, each]),
      integers.map((list) => [`"pd_op.full_int_array" () {value:${list}}`, `tensor<${JSON.parse(list).length}xi64>`]),
    );
  const split = (list) => list.split(";").filter(Boolean);
  for (const [, name, operands, results, attributes] of lines) {
    const entries = split(attributes).map((each) => each.split(/[:=]/));
    const parts = fc.tuple(
      fc.tuple(...split(operands).map(operand)),
      fc.tuple(...split(results).map(type)),
      fc.tuple(...entries.map(([key, kind]) => attribute(kind).map((value) => `${key}:${value}`))),
    );
    const programs = fc.sample(parts, { seed: 1, numRuns: 8 }).map(([inputs, outputs, dictionary]) => {
      const sources = inputs.map(([source, each], at) => `(%a${at}) = ${source} : () -> ${each}\n`).join("");
      const op = `"pd_op.${name}" (${inputs.map((_, at) => `%a${at}`)}) {${dictionary}}`;
      return `{\n${sources}(${outputs.map((_, at) => `%r${at}`)}) = ${op} : (${inputs.map(([, each]) => each)}) -> ${outputs}\n}\n`;
    });
    const { errors, unverified } = using(programs.join(""), (doc) => doc.summary());
    assert.deepEqual({ errors, unverified }, { errors: 0, unverified: 0 }, name);
  }
});
