// Compares the passes of dist/ with those of mlir-opt on generated programs (docs/figures.md):
// differential-passes.mjs [--seed N] [--count N] [--show N] [--mlir-opt PROGRAM]
import { parseArgs } from "node:util";
import { createEngine } from "../dist/index.js";
import { askMlirOpt } from "../tests/differential/mlir-opt.mjs";
import { Programs } from "../tests/differential/programs.mjs";
import { programsWithPipelines } from "../tests/differential/runnable/pipelines.mjs";
import { RedundantPrograms } from "../tests/differential/runnable/redundant.mjs";
import { fail } from "./lib/shell.mjs";

const OTHER_OPS = "irpad gives other ops";
/** The passes lack some of MLIR's rarer rewrites, which docs/passes.md lists. */
const MOST_WITH_OTHER_OPS = 0.05;

const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "2000" },
    show: { type: "string", default: "3" },
    "mlir-opt": { type: "string", default: "mlir-opt-22" },
  },
});
const engine = await createEngine();
const programs = new Programs(Number(flags.seed));
const tally = new Map();
const disagreements = [];

function askIrpad(text, pipeline) {
  const opened = engine.open(text, { strict: true });
  const doc = opened.run(pipeline);
  const fails = doc.diagnostics().some(({ severity }) => severity === "error");
  const printed = fails ? undefined : doc.print().trimEnd();
  opened.dispose();
  doc.dispose();
  return printed;
}

function record(title, outcome, found) {
  if (!outcome) disagreements.push(found);
  const key = `${title}: ${outcome || "unexplained"}`;
  tally.set(key, (tally.get(key) ?? 0) + 1);
}

/** `judge` names the outcome, or gives nothing for a disagreement. */
function compare(pipeline, theirFlag, generate, judge) {
  const texts = Array.from({ length: Number(flags.count) }, generate);
  askMlirOpt(flags["mlir-opt"], texts, [theirFlag]).forEach(({ printed: theirs, crashed }, index) => {
    const ours = askIrpad(texts[index], pipeline);
    const alike = ours === theirs && (ours ? "both print the same" : "both refuse");
    const outcome = crashed ? "mlir-opt crashes" : alike || judge?.(ours, theirs);
    record(pipeline, outcome, { pipeline, text: texts[index], ours, theirs });
  });
}

function checkThatLoweredIsAccepted() {
  const cases = programsWithPipelines(Number(flags.seed), Number(flags.count));
  const printed = cases.map(({ text, passes }) => askIrpad(text, passes.join()));
  askMlirOpt(
    flags["mlir-opt"],
    printed.map((text = "refused") => `${text}\n`),
  ).forEach(({ printed: theirs }, index) => {
    const { text, passes } = cases[index];
    const found = { pipeline: passes.join(), text, ours: printed[index], theirs };
    record("random pipelines", theirs && "mlir-opt accepts what irpad prints", found);
  });
}

/** The order of ops and the number of constants are ours to choose. */
function judgeOps(ours = "", theirs = "") {
  const kindsIn = (printed) =>
    printed
      .match(/\b(?!arith\.constant)([a-z]+\.[a-z_]+|call|return)\b/g)
      ?.sort()
      .join();
  return ours && theirs && (kindsIn(ours) === kindsIn(theirs) ? "both give the same ops" : OTHER_OPS);
}

function judgeFolding(ours = "", theirs = "") {
  const isFolded = (printed) => !/arith\.(?!constant)/.test(printed);
  if (!isFolded(ours)) return "irpad leaves an op that has no defined result";
  if (!isFolded(theirs)) return "only irpad folds";
}

const judgeSymbols = (ours, theirs) => ours && !theirs && "mlir-opt gives up at an unknown op";

const nested = "builtin.module(builtin.module(symbol-dce))";
compare("cse", "--cse", () => programs.withRepeats());
compare("symbol-dce", "--symbol-dce", () => programs.withSymbols(), judgeSymbols);
compare(nested, `--pass-pipeline=${nested}`, () => programs.withSymbols(), judgeSymbols);
compare("fold-constants,dce", "--canonicalize", () => programs.withConstants(), judgeFolding);
const redundant = new RedundantPrograms(Number(flags.seed));
for (const pass of ["canonicalize", "inline", "sccp", "loop-invariant-code-motion"]) {
  compare(pass, `--${pass}`, () => redundant.next().text, judgeOps);
}
checkThatLoweredIsAccepted();

disagreements.sort((a, b) => a.text.length - b.text.length);
for (const { pipeline, text, ours, theirs } of disagreements.slice(0, Number(flags.show))) {
  console.log(`// ${pipeline}\n${text}\n// irpad\n${ours}\n// mlir-opt\n${theirs}\n`);
}
for (const [outcome, count] of [...tally].sort()) console.log(`${count}`.padStart(7), outcome);
for (const [outcome, count] of tally) {
  if (outcome.endsWith(OTHER_OPS) && count > MOST_WITH_OTHER_OPS * Number(flags.count)) fail(`${outcome} too often`);
}
if (disagreements.length > 0) fail(`${disagreements.length} disagreements with seed ${flags.seed}`);
