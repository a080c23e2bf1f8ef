// From the text of a program to its answer: beside mlir-opt with mlir-runner, and beside StableHLO's own interpreter.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../dist/index.js";
import { askMlirRunner, PRINTERS } from "../differential/mlir-runner.mjs";
import { row } from "./table.mjs";
import { median, milliseconds } from "./timing.mjs";

const TARGET = 10;
const ROUNDS = 7;
const TURNS = "1000000";
const MATRIX = "tensor<256x256xf32>";

const PROGRAMS = [
  {
    name: "256x256 matmul",
    mlir: `func.func @main(%a: ${MATRIX}, %b: ${MATRIX}, %c: ${MATRIX}) -> ${MATRIX} {
      %0 = linalg.matmul ins(%a, %b : ${MATRIX}, ${MATRIX}) outs(%c : ${MATRIX}) -> ${MATRIX}
      return %0 : ${MATRIX}
    }`,
    stablehlo: `func.func @main(%a: ${MATRIX}, %b: ${MATRIX}) -> ${MATRIX} {
      %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (${MATRIX}, ${MATRIX}) -> ${MATRIX}
      return %0 : ${MATRIX}
    }`,
  },
  {
    name: "a million turns",
    mlir: `func.func @main(%n: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %sum = scf.for %i = %zero to %n step %one iter_args(%so_far = %zero) -> i32 : i32 {
        %square = arith.muli %i, %i : i32
        %next = arith.addi %so_far, %square : i32
        scf.yield %next : i32
      }
      return %sum : i32
    }`,
    stablehlo: `func.func @main(%n: tensor<i32>) -> tensor<i32> {
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %one = stablehlo.constant dense<1> : tensor<i32>
      %r:2 = stablehlo.while(%i = %zero, %so_far = %zero) : tensor<i32>, tensor<i32> cond {
        %more = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      } do {
        %square = stablehlo.multiply %i, %i : tensor<i32>
        %next = stablehlo.add %so_far, %square : tensor<i32>
        %j = stablehlo.add %i, %one : tensor<i32>
        stablehlo.return %j, %next : tensor<i32>, tensor<i32>
      }
      return %r#1 : tensor<i32>
    }`,
  },
  { name: "an MLP's gradient", stablehlo: readFileSync(join(import.meta.dirname, "mlp-gradient.mlir"), "utf8") },
];

function signatureOf(text) {
  const [, inputs, outputs] = /@main\((.*?)\) -> (.*)/.exec(text);
  return [inputs, outputs].map((list) => list.match(/tensor<.*?>|\bi32/g));
}

const timeOf = (work) => median(Array.from({ length: ROUNDS }, () => milliseconds(work)));

function timeIrpad(engine, text) {
  const args = signatureOf(text)[0].map((type) => (type.includes("f32") ? "sample" : TURNS));
  return timeOf(() => {
    const doc = engine.open(text);
    assert.deepEqual(doc.evaluate({ args }).diagnostics, []);
    doc.dispose();
  });
}

/** It prints an element of each result, so that none can be left out. */
function timeMlirRunner(text) {
  const [inputs, outputs] = signatureOf(text);
  const lines = inputs.map(
    (type, at) => `%a${at} = arith.constant ${type === "i32" ? TURNS : "dense<0.25>"} : ${type}`,
  );
  lines.push("%zero = arith.constant 0 : index");
  lines.push(
    `%r:${outputs.length} = func.call @main(${inputs.map((_, at) => `%a${at}`)}) : (${inputs}) -> (${outputs})`,
  );
  for (const [at, type] of outputs.entries()) {
    const corner = type.match(/\d+x/g)?.map(() => "%zero");
    if (corner) lines.push(`%e${at} = tensor.extract %r#${at}[${corner}] : ${type}`);
    lines.push(`%p${at} = ${corner ? `arith.fptosi %e${at} : f32` : `arith.extsi %r#${at} : i32`} to i64`);
    lines.push(`func.call @printI64(%p${at}) : (i64) -> ()`);
  }
  const functions = text.replace(/^module.*\n([\s\S]*)^\}/m, "$1");
  return timeOf(() => askMlirRunner(`${functions}\n${PRINTERS}func.func @start() {\n${lines.join("\n")}\nreturn\n}\n`));
}

function toLinalg(engine, text) {
  const opened = engine.open(text);
  const lowered = opened.run("stablehlo-legalize-to-linalg");
  const printed = lowered.print();
  for (const doc of [opened, lowered]) doc.dispose();
  return printed;
}

export async function measure() {
  const engine = await createEngine();
  const show = (name, ours, theirs, target = "") =>
    row(name, `${ours.toFixed(1)} ms`, `${theirs.toFixed(0)} ms`, (theirs / ours).toFixed(1), target);
  row(`median of ${ROUNDS}`, "irpad", "mlir-runner", "ratio");
  for (const { name, stablehlo, mlir = toLinalg(engine, stablehlo) } of PROGRAMS)
    show(name, timeIrpad(engine, mlir), timeMlirRunner(mlir));

  const python = process.env.JAX_PYTHON;
  if (!python) {
    console.log("StableHLO's interpreter was not measured: set $JAX_PYTHON to a Python that has jaxlib");
    return true;
  }
  row("as StableHLO", "irpad", "reference", "ratio", "target");
  const outcomes = PROGRAMS.map(({ name, stablehlo }) => {
    const ours = timeIrpad(engine, stablehlo);
    const theirs = Number(
      execFileSync(python, [join(import.meta.dirname, "time_reference.py"), TURNS], { input: stablehlo }),
    );
    show(name, ours, theirs, String(TARGET));
    return theirs / ours >= TARGET;
  });
  return outcomes.every(Boolean);
}
