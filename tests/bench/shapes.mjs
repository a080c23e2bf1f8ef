// Shapes of IR that tend to go quadratic. Each writes a text of `n` elements.
import { readFileSync } from "node:fs";

export const DUMP = readFileSync(new URL("transformer-train.tf.mlir", import.meta.url), "utf8");
const ELEMENTS_PER_DUMP = 20_000;

const repeat = (count, piece, separator = "\n") => Array.from({ length: count }, (_, i) => piece(i)).join(separator);
const list = (count, piece) => repeat(count, piece, ", ");
const DEFINE = '%v0 = "demo.source"() : () -> i32\n';
const step = (i) => `%v${i + 1} = "demo.step"(%v${i}) : (i32) -> i32`;
const pirStep = (i) => `(%${i + 1}) = "pd_op.relu" (%${i}) {stop_gradient:[false]} : (tensor<2xf32>) -> tensor<2xf32>`;

export const SHAPES = {
  "copies of a real dump": (n) => repeat(Math.round(n / ELEMENTS_PER_DUMP), () => DUMP),
  "a chain of ops": (n) => DEFINE + repeat(n, step),
  "one line": (n) => DEFINE + repeat(n, step, " "),
  "uses of one value": (n) => DEFINE + repeat(n, () => '"demo.use"(%v0) : (i32) -> ()'),
  "operands of one op": (n) => `${DEFINE}"demo.use"(${list(n, () => "%v0")}) : (${list(n, () => "i32")}) -> ()`,
  "a chain of blocks": (n) => `func.func @f() {\n${repeat(n, (i) => `  cf.br ^bb${i}\n^bb${i}:`)}\nreturn\n}`,
  "functions that call": (n) => repeat(n, (i) => `func.func @f${i}() {\n  call @f${i >> 1}() : () -> ()\n  return\n}`),
  "empty functions": (n) => repeat(n, (i) => `func.func @f${i}() {\n  return\n}`),
  "declared functions": (n) => repeat(n, (i) => `func.func private @f${i}()`),
  "attributes of one op": (n) => `"demo.op"() {${list(n, (i) => `a${n - i} = ${i} : i64`)}} : () -> ()`,
  "attributes with no type": (n) => `"demo.op"() {${list(n, (i) => `a${n - i} = ${i}`)}} : () -> ()`,
  "a chain of loose ops": (n) => DEFINE + repeat(n, (i) => `%v${i + 1} = demo.step %v${i} : i32`),
  "operands of one loose op": (n) => `${DEFINE}demo.use ${repeat(n, () => "%v0", ",\n")}`,
  "a log with prefixes": (n) => DEFINE + repeat(n, (i) => `[09:26:53] ${step(i)}\r`),
  "a chain of PIR ops": (n) => repeat(n, pirStep),
  "PIR on one line": (n) => repeat(n, pirStep, " "),
  "a log of PIR programs": (n) => repeat(n, () => `run.cc:12 title\n{\n${pirStep(0)}\n}`),
  errors: (n) => repeat(n, (i) => `"demo.op"() {value = ${i + 999} : i8} : () -> ()`),
};

/** A search for the closing bracket may run to the end of the text from each line. */
export const UNCLOSED = {
  "an unclosed < in each type": (n) => repeat(n, (i) => `%v${i} = "demo.op"() : () -> !demo.box<i32`),
  "an unclosed < in each loose op": (n) => repeat(n, (i) => `%v${i} = demo.op #demo.mode<fast, dense<1`),
};

/** Some shapes have errors, and are printed all the same. */
export function openAndPrint(engine, text) {
  const doc = engine.open(text);
  doc.diagnostics();
  doc.print();
  doc.dispose();
}
