// Time and memory must grow in step with the text, whatever its shape, and not at all with the number of edits.
import { createEngine } from "../../dist/index.js";
import { median, milliseconds, readVerifyPrint } from "./timing.mjs";

const SMALL = 10_000;
const FACTOR = 10;
/** Cache misses alone make a large document some times slower for its size. A quadratic step would be tenfold. */
const MAX_SLOWDOWN = 4;
const REOPENINGS = 200;
const MAX_GROWTH_MB = 8;

const repeat = (count, piece, separator = "\n") => Array.from({ length: count }, (_, i) => piece(i)).join(separator);
const DEFINE = '%v0 = "demo.source"() : () -> i32\n';

const SHAPES = {
  "a chain of ops": (n) => DEFINE + repeat(n, (i) => `%v${i + 1} = "demo.step"(%v${i}) : (i32) -> i32`),
  "uses of one value": (n) => DEFINE + repeat(n, () => '"demo.use"(%v0) : (i32) -> ()'),
  "a chain of blocks": (n) => `func.func @f() {\n${repeat(n, (i) => `cf.br ^b${i}\n^b${i}:`)}\nreturn\n}`,
  "functions that call": (n) => repeat(n, (i) => `func.func @f${i}() {\ncall @f${i >> 1}() : () -> ()\nreturn\n}`),
  "attributes of one op": (n) => `"demo.op"() {${repeat(n, (i) => `a${n - i} = ${i}`, ", ")}} : () -> ()`,
};

function timeIsLinear(engine) {
  const time = (text) => median([1, 2, 3].map(() => milliseconds(() => readVerifyPrint(engine, text))));
  const slowdowns = Object.entries(SHAPES).map(([name, write]) => {
    readVerifyPrint(engine, write(SMALL));
    const [small, large] = [time(write(SMALL)), time(write(SMALL * FACTOR))];
    console.log(`${name.padEnd(22)}${small.toFixed(0).padStart(6)} ms${large.toFixed(0).padStart(8)} ms`);
    return large / small / FACTOR;
  });
  return Math.max(...slowdowns) <= MAX_SLOWDOWN;
}

/** WebAssembly's heap counts as external memory, and never shrinks. Call this before large texts have grown it. */
function memoryIsSteady(engine) {
  const text = SHAPES["a chain of ops"](SMALL);
  const heapAfterReopening = () => {
    for (let count = 0; count < REOPENINGS; count++) engine.open(text).dispose();
    return process.memoryUsage().external / 1e6;
  };
  const before = heapAfterReopening();
  const growth = heapAfterReopening() - before;
  console.log(`memory grows by ${Math.max(0, growth).toFixed(1)} MB in ${REOPENINGS} reopenings of ${SMALL} ops`);
  return growth <= MAX_GROWTH_MB;
}

export async function measure() {
  const engine = await createEngine();
  const isSteady = memoryIsSteady(engine);
  console.log(`${"".padEnd(22)}${String(SMALL).padStart(9)}${String(SMALL * FACTOR).padStart(11)}`);
  return timeIsLinear(engine) && isSteady;
}
