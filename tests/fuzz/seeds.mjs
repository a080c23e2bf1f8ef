// What each fuzz target starts from: the project's own file tests, examples, manual and lessons, and a few lines written here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, root } from "../../scripts/lib/shell.mjs";
import { DIVIDER, splitDialect } from "../support/passes.mjs";
import { importSource } from "../support/source.mjs";

const { readLesson } = await importSource("wasm/src/lesson/read.ts");

export const MAX_INPUT_BYTES = 3000;

/** As targets.cpp takes two texts. */
const pair = (first, second) => `${first}\n=====\n${second}`;

const read = (path) => readFileSync(join(root, path), "utf8");

const fileCases = ["tests/files", "web/examples/files"]
  .flatMap((folder) => filesIn(folder, /\.(mlir|pir|hlo)$/))
  .flatMap((path) =>
    read(path)
      .replace(/^\/\/[>=].*\n?/gm, "")
      .split("\n// -----\n")
      .map((text) => ({ syntax: path.split(".").at(-1), text })),
  );
const manualCases = filesIn("docs/diagnostics", /\.md$/)
  .flatMap((path) => [...read(path).matchAll(/^```(mlir|pir|hlo) \w+\n(.*?)^```/gms)])
  .map(([, syntax, text]) => ({ syntax, text }));
const exercises = filesIn("web/lessons/course", /\.md$/)
  .flatMap((path) => readLesson(read(path)).lesson.steps)
  .flatMap((step) => step.exercise ?? []);
const lessonCases = exercises.map(({ solution: { syntax, text, irdl } }) => ({
  syntax: syntax ?? "mlir",
  text: irdl ? irdl + DIVIDER + text : text,
}));

const cases = [...fileCases, ...manualCases, ...lessonCases];
const textsIn = (wanted) =>
  cases.filter(({ syntax }) => syntax === wanted).map(({ text }) => text.slice(0, MAX_INPUT_BYTES));
const mlir = textsIn("mlir");
const pir = textsIn("pir");
const everyNth = (list, n) => list.filter((_, i) => i % n === 0);

const pipelines = mlir.flatMap((text) => {
  const pipeline = text.match(/^\/\/ passes: (.*)$/m)?.[1];
  return pipeline ? [pair(pipeline, text), pair(`builtin.module(func.func(${pipeline}),any(cse))`, text)] : [];
});
const rules = exercises.flatMap(({ checks, solution }) => checks.map(({ rule }) => pair(rule, solution.text)));

const withoutSecondLine = (text) => text.replace(/\n.*/, "");
const mlirLogs = everyNth(mlir, 24).flatMap((text) => [
  pair(text, withoutSecondLine(text)),
  `// -----// IR Dump After CSE (cse) //----- //\n${text}\n// -----// IR Dump After Inliner (inline) ('func.func' operation: @f) //----- //\n${withoutSecondLine(text)}`,
]);
const paddleBanner = (when) => `===-------===\n IRPrinting on builtin.module ${when} dce pass\n===-------===\n`;
const pirLogs = everyNth(pir, 8).flatMap((text) => [
  pair(text, withoutSecondLine(text)),
  paddleBanner("before") + text + paddleBanner("after") + withoutSecondLine(text),
]);

export const seeds = {
  strict: mlir,
  loose: mlir,
  pir,
  hlo: textsIn("hlo"),
  "device-name": ["/job:worker/replica:0/task:1/device:GPU:2", "/cpu:0", "/job:*/device:TPU_SYSTEM:*"],
  sharding: [
    "hlo 8 8 6\n{devices=[2,2,2]<=[4,2]T(1,0) last_tile_dim_replicate}",
    "hlo 4 5 3\n{devices=[2,2]0,2,1,3}",
    "hlo 2 4\n{{maximal device=1}, {manual}, {replicated}}",
    `sdy 8 8 8\n${pair('<@mesh, [{"x":(1)2, ?}p1, {"y"}], replicated={"x":(2)2}>', 'sdy.mesh @mesh = <["x"=4, "y"=2]>')}`,
    `sdy 2 4\n${pair('<@mesh, [{}], unreduced={"x"}>', 'sdy.mesh @mesh = <["x"=2], device_ids=[1, 0]>')}`,
    "dtensor 2 4 4\nsharding_specs:x,unsharded, mesh:m|x=2|0,1|0,1|/job:a/replica:0/task:0/device:CPU:0,/job:a/replica:0/task:0/device:CPU:1",
    'hlo 4 4\n{devices=[2,2]<=[4] last_tile_dims={manual} metadata={op_name="a"}}',
    "hlo 2 4 4\n\x08\x03\x1a\x02\x02\x01\x22\x02\x00\x01",
    "hlo 4 4 4\n\x08\x03\x1a\x02\x02\x02\x4a\x02\x02\x02\x52\x02\x01\x00",
    "dtensor 4 4\nsharding_specs:y, mesh:|x=2,y=2|*TPU",
  ],
  log: [...mlirLogs, ...pirLogs, read("web/examples/files/lowering.passes.mlir")],
  pipeline: [...pipelines, ...rules],
  irdl: mlir
    .filter((text) => text.includes(DIVIDER) || text.includes("irdl.dialect"))
    .map(splitDialect)
    .map(({ text, irdl }) => (irdl ? pair(text.trimStart(), irdl) : pair("", text))),
  bytecode: filesIn("tests/package/bytecode", /\.(mlirbc|exported)$/).map((path) => readFileSync(join(root, path))),
};

/** For libFuzzer to splice in: the seeds' keywords and names, and numbers at the edges of the integer types. */
export function dictionaryOf(target) {
  const words = new Set(
    seeds[target]
      .join("\n")
      .replace(/^\s*\/\/.*/gm, "")
      .match(/[#!]?[a-z][\w.]{2,40}[<(]?/gi),
  );
  const edges = [8n, 16n, 31n, 32n, 63n, 64n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits, -(2n ** bits)]);
  // Each entry is as likely as any other, so the few numbers are repeated.
  const numbers = Array.from({ length: 1 + words.size / 100 }, () => [0, -1, ...edges]).flat();
  return [...words, ...numbers].map((entry) => `"${entry}"\n`).join("");
}
