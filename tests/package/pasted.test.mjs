import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { createEngine } from "irpad";
import { applyEdits, loadPageModule, withDocument } from "../support/module.mjs";
import { importSource } from "../support/source.mjs";

const engine = await createEngine();
const module = await loadPageModule();

const example = (name) => readFileSync(new URL(`../../web/examples/files/${name}`, import.meta.url), "utf8");
const broken = `func.func @f(%a: i32) -> i32 {
  %0 = demo.pad %a,
      low = [1] {note = "😀\u00a0é", text = #demo.text<a,
        b>
      } : i32
  "demo.op"() {face = "😀", n = 300 : i8} : () -> ()
  %1 = arith.addi %0, %missing : i32
  return %1 : i32
}
`;
const samples = [example("two-devices.mlir"), example("gpu.mlir"), broken, example("layer.hlo")];

const eachLine = (prefix) => (text) => text.replace(/^(?=[\s\S])/gm, prefix);
const prefixes = [
  "I0314 09:26:53.589793  4242 dump.cc:59] ",
  "2025-03-14 09:26:53.589793: I tensorflow/compiler/dump.cc:59] ",
  "2025-03-14T09:26:53.5897932Z ",
  "[2025-03-14T09:26:53.589Z] ",
  "build\tRun tests\t2025-03-14T09:26:53.5897932Z ",
  "[09:26:53] ",
  "[rank3]: ",
  "12: ",
];

/** In the order in which they would befall a text. Each is given a source of numbers. */
const ways = {
  banner: (text) => `*** IR Dump After CSE ***\n${text}`,
  message: (text) =>
    `I0314 09:26:53.589793 42 run.cc:7] Starting (pass 3\n${text}W0314 09:26:54.1 42 run.cc:9] Done.\n`,
  prefix: (text, next) => eachLine(prefixes[next() % prefixes.length])(text),
  fence: (text) =>
    `It's like this, e.g. on “main”:\n\n\`\`\`mlir\n${text}\`\`\`\nI ran:\n\`\`\`sh\nopt a.mlir\n\`\`\`\nWhy?\n`,
  quote: (text, next) => eachLine("> ".repeat(1 + (next() % 2)))(text),
  spaces: (text) => text.replace(/^[> ]+/gm, (indentation) => indentation.replaceAll(" ", "\u00a0")),
  colours: (text, next) => text.replace(/[a-z]/g, (letter) => (next() % 9 ? letter : `\x1b[1;32m${letter}\x1b[0m`)),
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  bom: (text) => `\ufeff${text}`,
};

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const withoutColours = (text) => text.replace(/\x1b\[[\d;]*m/g, "");

/** All that should not depend on how the text was pasted. */
function outcome(text) {
  const doc = engine.open(text);
  const lines = text.split("\n");
  const diagnostics = doc.diagnostics();
  const result = {
    printed: doc.print(),
    kinds: doc.operations().map(({ kind }) => kind),
    faults: diagnostics
      .filter(({ code }) => code !== "skipped-text")
      .map(({ message, line, column, endColumn }) => [
        message,
        withoutColours(lines[line - 1].slice(column - 1, endColumn - 1)),
      ]),
  };
  doc.dispose();
  return { result, notes: diagnostics.filter(({ code }) => code === "skipped-text") };
}

const firstFix = (text, code) =>
  withDocument(module, text, (doc) => doc.diagnostics().find((it) => it.code === code).fixes[0].edits);

test("every way of pasting gives the clean result, one note, and a fix that gives the clean text", () => {
  const clean = samples.map(outcome);
  assert.deepEqual(
    clean.flatMap(({ notes }) => notes),
    [],
  );
  assert.deepEqual(
    clean[2].result.faults.map(([, marked]) => marked),
    ["300", "%missing"],
  );
  const chosen = fc.subarray(Object.keys(ways), { minLength: 1 });
  fc.assert(
    fc.property(fc.nat(samples.length - 1), chosen, fc.nat(), (sample, names, seed) => {
      let state = seed + 1;
      const next = () => {
        state = (state * 48271) % 2147483647;
        return state;
      };
      const pasted = names.reduce((text, name) => ways[name](text, next), samples[sample]);
      const { result, notes } = outcome(pasted);
      assert.deepEqual(result, clean[sample].result);
      assert.deepEqual(
        notes.map(({ severity }) => severity),
        ["note"],
      );
      const lines = (text) => text.split("\n").filter(Boolean);
      assert.deepEqual(lines(applyEdits(pasted, firstFix(pasted, "skipped-text"))), lines(samples[sample]));
    }),
    { seed: 7, numRuns: 200 },
  );
});

test("the note names what was skipped, and strict mode skips nothing", () => {
  const pasted = ways.crlf(ways.quote("module {\n}\n", () => 0));
  assert.equal(outcome(pasted).notes[0].message, "skipped '>' quoting and Windows line ends");
  const strict = engine.open(pasted, { strict: true });
  assert.equal(strict.diagnostics()[0].severity, "error");
  strict.dispose();
});

test("what only looks like a prefix, or is data, stays", () => {
  const closer = '"demo.op"() {a = #demo.a<1\n>, b = "x\u00a0y"} : () -> () // a\u00a0b\n';
  const { result, notes } = outcome(closer);
  assert.deepEqual([result.faults, notes], [[], []]);
  assert.match(result.printed, /x\\C2\\A0y/);
});

test("a logger's words before the IR, and its lines inside it, are skipped", () => {
  const log = (message) => `I0314 09:26:53.589793 42 run.cc:7] ${message}\n`;
  const pasted = `${log("After import: module {")}  demo.a\n${log("Another thread (of 4")}  demo.b\n}\n${log("Done")}`;
  assert.deepEqual(outcome(pasted).result, outcome("module {\n  demo.a\n  demo.b\n}\n").result);
  const op = '(%0) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>';
  assert.deepEqual(outcome(log("{") + log("}") + log(`Lowering ${op}`)).result, outcome(`{\n}\n${op}`).result);
});

test("an edit from a view lands in the text as pasted", () => {
  const pasted = '> "demo.op"() {a = \x1b[35m1\x1b[0m} : () -> ()\r\n';
  const doc = engine.open(pasted);
  assert.equal(applyEdits(pasted, doc.setAttribute(1, "a", "2")), pasted.replace("m1", "m2"));
  const wrapped = applyEdits(pasted, doc.setAttribute(0, "demo.k", "2"));
  assert.deepEqual(outcome(wrapped).result.faults, []);
  assert.match(outcome(wrapped).result.printed, /^module attributes \{demo.k = 2/);
  assert.doesNotMatch(wrapped, /[^\r]\n/);
  doc.dispose();
});

test("one fix straightens all the curly quotes that are not inside a string", () => {
  const curly = '“demo.op”() {a = "say “hi”", b = “x//y", c = "z”} : () -> ()\n';
  const straight = '"demo.op"() {a = "say “hi”", b = "x//y", c = "z"} : () -> ()\n';
  assert.equal(applyEdits(curly, firstFix(curly, "stray-character")), straight);
});

const decoded = (...parts) => new TextDecoder().decode(Buffer.concat(parts.map((part) => Buffer.from(part))));
const otherFormats = [
  [/MLIR bytecode.*engine.decode/, decoded("ML", [0xef], "R\rMLIR22\0")],
  [/binary GraphDef.*engine.decode/, decoded([10, 0x94, 1, 10, 7], "dense/x", [18, 11], "Placeholder*")],
  [/binary GraphDef/, decoded([10, 45, 10, 1], "x", [18, 5], "Const")],
  [/GraphDef in protobuf's text.*engine.decode/, '# A graph\nnode {\n  name: "x"\n}\n'],
  [/LLVM IR.*import-llvm/, "define i32 @main() {\n  ret i32 0\n}\n"],
  [/Paddle's JSON.*engine.decode/, '{"base_code":{"magic":"pir","trainable":true,"version":1},"program":{}}'],
  [/UTF-16.*UTF-8/, decoded(Buffer.from("\ufeffmodule {}\r\n", "utf16le"))],
  [/UTF-16/, decoded(Buffer.from("module {}\n", "utf16le").swap16())],
];

test("a format that is not read gets one error, which names it and the way to text IR", () => {
  for (const [advice, text] of otherFormats) {
    const { faults } = outcome(text).result;
    assert.equal(faults.length, 1, JSON.stringify(faults));
    assert.match(faults[0][0], advice);
  }
});

test("removing what was skipped in one step of a log keeps the steps apart", async () => {
  const { openDocument } = await importSource("wasm/src/module.ts");
  const step = (pass) => `[09:26:53] *** IR Dump After ${pass} ***\n[09:26:53] func.func private @f()\n`;
  const [first, second] = [step("A"), step("B")];
  const doc = openDocument(module, second, { origin: { from: first.length, line: 3 } });
  const fixed = applyEdits(first + second, doc.diagnostics()[0].fixes[0].edits);
  doc.delete();
  assert.equal(fixed, `${first}// *** IR Dump After B ***\nfunc.func private @f()\n`);
  assert.equal(engine.split(fixed).length, 2);
});

test("Paddle's pass banner gives the clean result, and one note", () => {
  const program = example("network.pir");
  const { result, notes } = outcome(`===----===\n IRPrinting on builtin.module after a pass\n===----===\n${program}`);
  assert.deepEqual(result, outcome(program).result);
  assert.deepEqual(
    notes.map(({ line }) => line),
    [1],
  );
});
