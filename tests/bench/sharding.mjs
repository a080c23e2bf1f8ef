// From a changed split to new totals, against JAX, and how that time grows with the layers and with the devices.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../dist/index.js";
import { row } from "./table.mjs";
import { median, milliseconds } from "./timing.mjs";

const ROUNDS = 21;
const LEAST_SPEED_UP = 30;
const LAYERS = 300;
const MAX_TIME_FACTOR = 13;
/** Allows for the machine's noise, and no more. */
const MAX_DEVICE_FACTOR = 1.2;

function totals(engine, text) {
  const doc = engine.open(text);
  const found = { collectives: doc.communication(), memory: doc.memory() };
  doc.dispose();
  return found;
}

/** The medians for each text. Taking turns spreads the machine's noise over all. */
function timesOf(engine, ...texts) {
  const rounds = Array.from({ length: ROUNDS }, () => texts.map((text) => milliseconds(() => totals(engine, text))));
  return texts.map((_, index) => median(rounds.map((round) => round[index])));
}

/** Every layer needs an all-gather, and every other one an all-reduce. */
function network(layers, data, model) {
  const type = "tensor<4096x4096xf32>";
  const split = (axes) => `${type} {sdy.sharding = #sdy.sharding<@mesh, [${axes}]>}`;
  const each = (write) => Array.from({ length: layers }, (_, layer) => write(layer)).join("");
  const weight = (at) => `, %w${at}: ${split(at % 2 ? '{"model"}, {"data"}' : '{"data"}, {"model"}')}`;
  const layer = (at) => `
  %p${at} = stablehlo.dot_general %h${at}, %w${at}, contracting_dims = [1] x [0] : (${type}, ${type}) -> ${type}
  %h${at + 1} = stablehlo.tanh %p${at} : ${type}`;
  return `sdy.mesh @mesh = <["data"=${data}, "model"=${model}]>
func.func @main(%h0: ${split('{"data"}, {}')}${each(weight)}) -> ${type} {${each(layer)}
  return %h${layers} : ${type}
}`;
}

function report(label, ours, other, ratio, target, isMet) {
  row(
    label,
    ...[ours, other].map((ms) => `${ms.toFixed(1)} ms`),
    ratio.toFixed(2),
    `${target}${isMet ? "" : " missed"}`,
  );
  return isMet;
}

function changesQuickly(engine) {
  const slip = readFileSync(join(import.meta.dirname, "../../web/examples/files/jax-slip.sdy.mlir"), "utf8");
  const mended = slip.replace(/(4096x1024xf32> \{[^}]*@mesh, )\[\{\}, \{"model"\}\]/g, '$1[{"model"}, {}]');
  assert.ok(totals(engine, mended).collectives.every(({ kind }) => kind === "all-reduce"));
  const [ours] = timesOf(engine, mended);
  if (!process.env.JAX_PYTHON) {
    row("a changed split", `${ours.toFixed(1)} ms`);
    console.log("JAX was not measured: set $JAX_PYTHON to a Python that has jax, flax and optax");
    return true;
  }
  const theirs = Number(execFileSync(process.env.JAX_PYTHON, [join(import.meta.dirname, "time_slip.py")]));
  return report(
    "a changed split, against JAX",
    ours,
    theirs,
    theirs / ours,
    LEAST_SPEED_UP,
    theirs / ours >= LEAST_SPEED_UP,
  );
}

export async function measure() {
  const engine = await createEngine();
  row(`median of ${ROUNDS}`, "irpad", "against", "ratio", "target");
  const isQuick = changesQuickly(engine);
  const [base, deep, wide] = timesOf(
    engine,
    network(LAYERS, 2, 4),
    network(10 * LAYERS, 2, 4),
    network(LAYERS, 64, 64),
  );
  const grows = (label, time, most) => report(label, time, base, time / base, most, time / base <= most);
  return [
    isQuick,
    grows("ten times the layers", deep, MAX_TIME_FACTOR),
    grows("4,096 devices, against 8", wide, MAX_DEVICE_FACTOR),
  ].every(Boolean);
}
