// Compares the interpreter of dist/ with mlir-runner on generated programs (docs/figures.md):
// differential-runs.mjs [--seed N] [--count N] [--show N]
import { parseArgs } from "node:util";
import { createEngine } from "../dist/index.js";
import { askMlirRunner, PRINTERS } from "../tests/differential/mlir-runner.mjs";
import { Random } from "../tests/differential/random.mjs";
import { elementsOf } from "../tests/differential/runnable/matrices.mjs";
import { RunnablePrograms } from "../tests/differential/runnable/programs.mjs";
import { Scope } from "../tests/differential/runnable/scope.mjs";
import { fail } from "./lib/shell.mjs";

const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "300" },
    show: { type: "string", default: "1" },
  },
});

/** A function that calls `@main`, and prints each element of its results as 64 bits. */
function printingCaller({ args, parameters, results }) {
  const body = new Scope(new Random(0));
  const passed = args.map((argument) => body.hidden(`arith.constant ${argument}`));
  const types = results.map(({ type }) => type);
  body.lines.push(`%r:${results.length} = func.call @main(${passed}) : (${parameters}) -> (${types})`);
  for (const [at, result] of results.entries()) {
    const type = result.element ?? result.type;
    for (let value of result.element ? elementsOf(body, `%r#${at}`, result) : [`%r#${at}`]) {
      if (type === "f32") value = body.hidden(`arith.extf ${value} : f32 to f64`);
      if (type[0] === "f") value = body.hidden(`arith.bitcast ${value} : f64 to i64`);
      else if (type !== "i64") value = body.hidden(`arith.extsi ${value} : ${type} to i64`);
      body.lines.push(`func.call @printI64(${value}) : (i64) -> ()`, "func.call @printNewline() : () -> ()");
    }
  }
  body.lines.push("return");
  return `${PRINTERS}func.func @start() ${body}\n`;
}

/** Undefined if the two agree. */
function differenceOf({ results, diagnostics }, printed) {
  if (diagnostics.length > 0) return `irpad stops on line ${diagnostics[0].line}: ${diagnostics[0].message}`;
  const bits = BigInt64Array.from(printed, BigInt);
  const floats = new Float64Array(bits.buffer);
  let next = 0;
  for (const [at, { type, values }] of results.entries()) {
    for (const [index, ours] of values.entries()) {
      const isFloat = /f(32|64)/.test(type);
      const theirs = (isFloat ? floats : bits)[next++];
      if (!Object.is(isFloat ? ours : BigInt(ours), theirs)) return `result ${at}[${index}] is ${ours}, not ${theirs}`;
    }
  }
  return next === bits.length ? undefined : `irpad gives ${next} elements, not ${bits.length}`;
}

const engine = await createEngine();
const programs = new RunnablePrograms(Number(flags.seed));
const disagreements = [];
let refused = 0;
for (let made = 0; made < Number(flags.count); made++) {
  const program = programs.next();
  let printed;
  try {
    printed = askMlirRunner(program.text + printingCaller(program));
  } catch (error) {
    if (refused++ < Number(flags.show)) console.log(`// MLIR cannot run one: ${String(error.stderr).split("\n")[0]}`);
    continue;
  }
  const doc = engine.open(program.text, { strict: true });
  const difference = differenceOf(doc.evaluate({ args: program.args }), printed);
  doc.dispose();
  if (difference) disagreements.push({ ...program, difference });
}

disagreements.sort((a, b) => a.text.length - b.text.length);
for (const { text, args, difference } of disagreements.slice(0, Number(flags.show))) {
  console.log(`// ${difference}\n// arguments: ${args.join(", ")}\n${text}`);
}
console.log(`${flags.count - refused - disagreements.length} agree bit for bit, and MLIR cannot run ${refused}`);
if (disagreements.length > 0) fail(`${disagreements.length} disagreements with seed ${flags.seed}`);
