// Time and memory must grow in step with the text, whatever its shape, and not at all with the number of edits.
import { readFileSync } from "node:fs";
import { engineWithHeap } from "../support/heap.mjs";
import { milliseconds } from "./timing.mjs";

const SMALL = 20_000;
const FACTOR = 10;
const MAX_TIME_FACTOR = 13;
const MAX_MEMORY_FACTOR = 8;
// An operand is written in 5 bytes, and takes 24 in the IR and over 100 while its op is read with no grammar.
const OWN_MEMORY_FACTORS = { "operands of one loose op": 30 };
const ROUNDS = 7;
const EDITS = 1000;

const repeat = (count, piece, separator = "\n") => Array.from({ length: count }, (_, i) => piece(i)).join(separator);
const DEFINE = '%v0 = "demo.source"() : () -> i32\n';
const DUMP = readFileSync(new URL("transformer-train.tf.mlir", import.meta.url), "utf8");
const step = (i) => `%v${i + 1} = "demo.step"(%v${i}) : (i32) -> i32`;
const pirStep = (i) => `(%${i + 1}) = "pd_op.relu" (%${i}) {stop_gradient:[false]} : (tensor<2xf32>) -> tensor<2xf32>`;

const SHAPES = {
  "copies of a real dump": (n) => repeat(n / SMALL, () => DUMP),
  "a chain of ops": (n) => DEFINE + repeat(n, step),
  "one line": (n) => DEFINE + repeat(n, step, " "),
  "uses of one value": (n) => DEFINE + repeat(n, () => '"demo.use"(%v0) : (i32) -> ()'),
  "a chain of blocks": (n) => `func.func @f() {\n${repeat(n, (i) => `  cf.br ^bb${i}\n^bb${i}:`)}\nreturn\n}`,
  "functions that call": (n) => repeat(n, (i) => `func.func @f${i}() {\n  call @f${i >> 1}() : () -> ()\n  return\n}`),
  "attributes of one op": (n) => `"demo.op"() {${repeat(n, (i) => `a${n - i} = ${i} : i64`, ", ")}} : () -> ()`,
  "a chain of loose ops": (n) => DEFINE + repeat(n, (i) => `%v${i + 1} = demo.step %v${i} : i32`),
  "operands of one loose op": (n) => `${DEFINE}demo.use ${repeat(n, () => "%v0", ",\n")}`,
  "a log with prefixes": (n) => DEFINE + repeat(n, (i) => `[09:26:53] ${step(i)}\r`),
  "a chain of PIR ops": (n) => repeat(n, pirStep),
  "PIR on one line": (n) => repeat(n, pirStep, " "),
  "a log of PIR programs": (n) => repeat(n, () => `run.cc:12 title\n{\n${pirStep(0)}\n}`),
  errors: (n) => repeat(n, (i) => `"demo.op"() {value = ${i + 999} : i8} : () -> ()`),
};

function work(engine, text) {
  const doc = engine.open(text);
  doc.diagnostics();
  doc.print();
  doc.dispose();
}

async function scales(name, write) {
  const { engine, heapBytes } = await engineWithHeap();
  const [small, large] = [write(SMALL), write(SMALL * FACTOR)];
  const atStart = heapBytes();
  work(engine, large);
  const memory = (heapBytes() - atStart) / large.length;

  const rounds = Array.from({ length: ROUNDS }, () =>
    [small, large].map((text) => milliseconds(() => work(engine, text))),
  );
  const [before, after] = [0, 1].map((size) => Math.min(...rounds.map((round) => round[size])));
  // Names and numbers get longer, so the text grows a little more than tenfold.
  const time = (after / before) * ((FACTOR * small.length) / large.length);
  const columns = [
    `${(large.length / 1e6).toFixed(1)} MB`,
    `${after.toFixed(0)} ms`,
    time.toFixed(1),
    memory.toFixed(1),
  ];
  console.log(name.padEnd(24) + columns.map((column) => column.padStart(12)).join(""));
  return time <= MAX_TIME_FACTOR && memory <= (OWN_MEMORY_FACTORS[name] ?? MAX_MEMORY_FACTOR);
}

async function memoryIsSteady() {
  const { engine, heapBytes } = await engineWithHeap();
  const edit = (i) => engine.open(DUMP.replace('device = "', `device = "/job:${"x".repeat(i % 97)}`)).dispose();
  for (let i = 0; i < 10; i++) edit(i);
  const before = heapBytes();
  for (let i = 0; i < EDITS; i++) edit(i);
  console.log(`memory grows by ${heapBytes() - before} bytes in ${EDITS} edits of the dump`);
  return heapBytes() === before;
}

export async function measure() {
  console.log(
    "".padEnd(24) + ["text", "time", "time / 10th", "peak / text"].map((title) => title.padStart(12)).join(""),
  );
  const results = [];
  for (const [name, write] of Object.entries(SHAPES)) results.push(await scales(name, write));
  return (await memoryIsSteady()) && results.every(Boolean);
}
