// A traced program in its author's terms: the names of values, the outline, and the lines that ops come from.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { loadPageModule, withDocument } from "../support/module.mjs";

const module = await loadPageModule();
const example = (name) => readFileSync(new URL(`../../web/examples/files/${name}`, import.meta.url), "utf8");
const train = example("jax-train.mlir");
const lineOf = (code) => example("train.py").split(code)[0].split("\n").length;

const scenario = { place: false, devices: [], soft: false, cpuOnly: [] };
const plain = {
  mode: "effective",
  grouping: "scope",
  colorBy: "",
  opened: [],
  closed: [],
  depth: 0,
  middle: 0,
  scenario,
};
const viewOf = (text, options) => withDocument(module, text, (it) => module.graphView(it, { ...plain, ...options }));
const search = (text, words) =>
  withDocument(module, text, (it) => module.searchGraph(it, words, "effective", 0, 1000, scenario).hits);

/** The boxes in the group at `path`, once the way to it is open. */
function inside(text, ...path) {
  const opened = [];
  const childrenIn = ({ boxes }) =>
    opened.reduce(
      (_, key) => boxes.filter(({ parent }) => boxes[parent]?.mark.key === key),
      boxes.filter(({ parent }) => parent < 0),
    );
  for (const title of path)
    opened.push(childrenIn(viewOf(text, { opened })).find(({ mark }) => mark.title === title).mark.key);
  return childrenIn(viewOf(text, { opened }));
}
const titles = (boxes) => boxes.map(({ mark }) => mark.title);

test("an argument is called by its path, however the path is spelt", () => {
  for (const [written, name] of [
    [`loc("params['params']['b1']['down']['kernel']")`, "b1/down/kernel"],
    [`loc("opt[0].mu['params']['b1']['bias']")`, "opt[0]/mu/b1/bias"],
    [`loc("params['w']")`, "params/w"],
    [`loc("state.table['a.b']")`, "state/table/a.b"],
    [`loc("x['open")`, "x['open"],
    [`{jax.arg_info = "batch['image']"}`, "batch/image"],
    [`loc("jit(f)/call"("f.py":1:1))`, "%arg0"],
    ["loc(unknown)", "%arg0"],
  ])
    assert.equal(inside(`func.func @f(%arg0: f32 ${written}) { return }`, "@f")[0].mark.title, name);
});

test("search, the inspector, hover and the list of sharded values know those names", () => {
  const [first, ...others] = search(train, "block1/down/kernel");
  assert.deepEqual([first.kind, first.name], ["argument", "block1/down/kernel"]);
  assert.ok(others.some(({ name }) => name === "result[0]/block1/down/kernel"));
  assert.equal(search(train, "params['params']['block1']['down']['kernel']")[0].offset, first.offset);
  withDocument(module, train, (document) => {
    const { name, userName } = module.inspect(document, first.offset, 10).selectedArgument;
    assert.deepEqual([name, userName], ["%arg3", "block1/down/kernel"]);
    assert.match(JSON.stringify(module.hoverAt(document, first.offset + 1)), /"block1\/down\/kernel"/);
    const [entry] = module.surveyShardings(document, "%arg3 ", 10).values;
    assert.deepEqual([entry.name, entry.label], ["block1/down/kernel", "[model, *]"]);
  });
});

test("a train step reads as its passes, and those as its layers", () => {
  assert.deepEqual(titles(inside(train)), ["@main", "@mesh", "helper functions"]);
  const passes = inside(train, "@main");
  assert.deepEqual(titles(passes), ["forward", "backward", "optimiser", "func.return"]);
  assert.deepEqual(
    passes.map(({ isOpen }) => isOpen),
    [true, true, false, false],
  );
  assert.deepEqual(titles(inside(train, "@main", "forward")), ["block0", "block1", "head", "loss"]);
  assert.deepEqual(titles(inside(train, "@main", "backward")), ["loss", "head", "block1", "block0"]);
  assert.deepEqual(titles(inside(train, "@main", "optimiser", "block1")), ["down/kernel", "norm/scale", "up/kernel"]);
});

test("what a checkpoint recomputes stays with its layer", () => {
  const again = "transpose(jvp(M))/jvp(M)/checkpoint";
  const stacks = ["jvp(M)/a", "jvp(M)/b", `${again}/rematted_computation/b`, `${again}/b`, `${again}/a`];
  const text = stacks.flatMap((stack) => Array(2).fill(`"a.op"() : () -> () loc("jit(f)/${stack}/mul")`)).join("\n");
  assert.deepEqual(titles(inside(text, "backward")), ["b", "a"]);
  assert.deepEqual(titles(inside(text, "backward", "b")), ["recomputed", "a.op", "a.op"]);
});

test("a scope that a loop enters again is another group", () => {
  const stacks = ["jvp(attend)", "jvp(mlp)", "jvp(attend)", "jvp(mlp)/ab,bc->ac", "transpose(jvp(mlp))"];
  const text = stacks.flatMap((stack) => Array(2).fill(`"a.op"() : () -> () loc("jit(f)/${stack}/mul")`)).join("\n");
  assert.deepEqual(titles(inside(text, "forward")), ["attend", "mlp", "attend (2)", "mlp (2)"]);
});

test("a box keeps its shape, a short reduction is one box, and scalars are chips", () => {
  const up = inside(train, "@main", "forward", "block0").find(({ mark }) => mark.detail.startsWith("up"));
  assert.deepEqual([up.mark.detail, up.chips[0].mark.title], ["up · 256×2048", "block0/up/kernel"]);
  const norm = inside(train, "@main", "forward", "block0", "norm");
  assert.equal(norm.find(({ mark }) => mark.op === "stablehlo.reduce").kind, "op");
  assert.ok(!titles(norm).includes("stablehlo.constant"));
  const mean = norm.find(({ mark }) => mark.op === "stablehlo.divide");
  assert.equal(mean.chips[0].mark.detail, "5.120000e+02");
});

test("without locations, sections are named by the ops that do the work", () => {
  const sections = titles(
    inside(readFileSync(new URL("../bench/jax-train.sdy.mlir", import.meta.url), "utf8"), "@main"),
  );
  assert.ok(sections.filter((title) => title.startsWith("dot_general")).length > sections.length / 2, `${sections}`);
  assert.doesNotMatch(sections.join(), /constant|broadcast|reshape/);
});

test("a sharded program is coloured by its mesh axes, and one with devices by those", () => {
  const { shadedBy, shades } = viewOf(train);
  assert.equal(shadedBy, "sharding");
  for (const label of ["data", "model", "not split"]) assert.ok(shades.some((shade) => shade.label === label));
  assert.equal(viewOf(example("two-devices.mlir")).shadedBy, "device");
  assert.equal(viewOf(example("tidy.mlir")).shadedBy, "device");
});

test("search, the graph and the tally agree on the ops of a line", () => {
  const line = lineOf('name="head"');
  const hits = search(train, `train.py:${line}`);
  assert.ok(hits.some(({ kind }) => kind === "stablehlo.reduce") && hits.length < 15);
  assert.deepEqual(search(train, `rain.py:${line}`), []);
  assert.equal(viewOf(train, { origin: { path: "train.py", line } }).shades[0].ops, hits.length);
  withDocument(module, train, (document) => {
    assert.equal(module.tallyLines(document, "train.py").lines.find((it) => it.line === line).ops, hits.length);
    assert.deepEqual(
      module.opsFromLine(document, { path: "train.py", line }, 100).map(({ from }) => from),
      hits.map(({ offset }) => offset),
    );
  });
});

test("a stack tells the user's frames from a library's, even in files of one name", () => {
  const text = `"a.op"() : () -> () loc("layer/op"(callsite("dense"("/v/site-packages/nn/model.py":9:1) at "main"("src/model.py":3:4 to 4:8))))`;
  withDocument(module, text, (document) => {
    const { name, frames } = module.callStackAt(document, 1);
    assert.equal(name, "layer/op");
    assert.deepEqual(
      frames.map((frame) => [frame.function, frame.line, frame.isInLibrary]),
      [
        ["dense", 9, true],
        ["main", 3, false],
      ],
    );
    const lines = [3, 4].map((line) => ({ line, ops: 1 }));
    assert.deepEqual(module.tallyLines(document, "model.py"), { path: "src/model.py", lines });
    assert.deepEqual(module.tallyLines(document, "other.py"), { path: "", lines: [] });
  });
});

test("a stack that aliases double again and again is cut short", () => {
  const aliases = Array.from({ length: 14 }, (_, at) => `#l${at + 1} = loc(callsite(#l${at} at #l${at}))`);
  const text = `#l0 = loc("f.py":1:1 to 4000000000:1)\n${aliases.join("\n")}\n"a.op"() : () -> () loc(#l14)`;
  withDocument(module, text, (document) => {
    assert.equal(module.callStackAt(document, text.indexOf("a.op")).frames.length, 200);
    assert.equal(module.tallyLines(document, "f.py").lines.length, 200);
  });
});
