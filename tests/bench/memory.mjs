// Peak memory against the size of the text and against mlir-opt's. It must not grow with the number of edits.
import { spawnSync } from "node:child_process";
import { fail, which } from "../../scripts/lib/shell.mjs";
import { engineWithHeap } from "../support/heap.mjs";
import { DUMP, openAndPrint, SHAPES } from "./shapes.mjs";
import { row } from "./table.mjs";
import { MLIR_OPT_FLAGS, mlirOpt } from "./timing.mjs";

// Tables double as they grow, so the ratio rises and falls over each doubling of the size.
const SIZES = [100_000, 120_000, 145_000, 175_000, 210_000];
const MAX_DUMP_FACTOR = 4;
// Where mlir-opt cannot read a shape, a fifth of the text must take about a fifth of the memory.
const FRACTION = 5;
const MAX_GROWTH = 1.3;
const EDITS = 1000;

async function ownPeak(text) {
  const { engine, heapBytes } = await engineWithHeap();
  const atStart = heapBytes();
  openAndPrint(engine, text);
  return heapBytes() - atStart;
}

/** NaN if mlir-opt refuses the text. */
function nativePeak(input) {
  const time = which("time") ?? fail("this needs GNU time on the PATH");
  const { status, stderr } = spawnSync(time, ["--format=%M", mlirOpt(), ...MLIR_OPT_FLAGS], {
    input,
    encoding: "utf8",
  });
  return status === 0 ? 1024 * Number(stderr) : Number.NaN;
}

const cell = (factor) => (Number.isNaN(factor) ? "-" : factor.toFixed(1));
const sum = (numbers) => numbers.reduce((a, b) => a + b);

async function runsOf(texts) {
  const runs = [];
  for (const text of texts) runs.push({ text, factor: (await ownPeak(text)) / text.length });
  return runs.sort((a, b) => a.factor - b.factor);
}

const nativeFactor = (text) => (nativePeak(text) - nativePeak("")) / text.length;

async function dumpFits() {
  const [{ factor }] = await runsOf([DUMP]);
  const isMet = factor <= MAX_DUMP_FACTOR;
  row("the real dump", cell(factor), cell(nativeFactor(DUMP)), "-", isMet ? "" : "missed");
  return isMet;
}

/** How many times as much memory a byte takes in a text that is `FRACTION` times as long. */
async function growthOf(write) {
  // A new engine has a megabyte to spare, which would hide much of what a shorter text takes.
  const scale = Math.ceil(1e6 / write(SIZES[0] / FRACTION).length);
  const total = async (times) => sum((await runsOf(SIZES.map((size) => write(size * times)))).map((run) => run.factor));
  return (await total(scale)) / (await total(scale / FRACTION));
}

async function fits(name, write) {
  const runs = await runsOf(SIZES.map(write));
  const worst = runs.at(-1);
  const theirs = nativeFactor(worst.text);
  const growth = Number.isNaN(theirs) ? await growthOf(write) : Number.NaN;
  const isMet = worst.factor <= theirs || growth <= MAX_GROWTH;
  row(name, cell(worst.factor), cell(theirs), cell(growth), isMet ? "" : "missed");
  return isMet;
}

async function isSteady() {
  const { engine, heapBytes } = await engineWithHeap();
  const edit = (i) => engine.open(DUMP.replace('device = "', `device = "/job:${"x".repeat(i % 97)}`)).dispose();
  for (let i = 0; i < 10; i++) edit(i);
  const before = heapBytes();
  for (let i = 0; i < EDITS; i++) edit(i);
  console.log(`memory grows by ${heapBytes() - before} bytes in ${EDITS} edits of the dump`);
  return heapBytes() === before;
}

export async function measure() {
  row("peak / text", "irpad", "mlir-opt", "growth");
  const results = [await dumpFits()];
  for (const [name, write] of Object.entries(SHAPES)) results.push(await fits(name, write));
  return (await isSteady()) && results.every(Boolean);
}
