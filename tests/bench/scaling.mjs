// Time must grow in step with the text, whatever its shape.
import { createEngine } from "../../dist/index.js";
import { PLACEMENTS, place } from "./placements.mjs";
import { PROPAGATIONS, propagate } from "./propagation.mjs";
import { openAndPrint, SHAPES, UNCLOSED } from "./shapes.mjs";
import { row } from "./table.mjs";
import { milliseconds } from "./timing.mjs";

const SMALL = 20_000;
const FACTOR = 10;
const MAX_TIME_FACTOR = 13;
const ROUNDS = 7;

async function scales(name, write, work) {
  const engine = await createEngine();
  const [small, large] = [write(SMALL), write(SMALL * FACTOR)];
  work(engine, large);
  const rounds = Array.from({ length: ROUNDS }, () =>
    [small, large].map((text) => milliseconds(() => work(engine, text))),
  );
  const [before, after] = [0, 1].map((size) => Math.min(...rounds.map((round) => round[size])));
  // Names and numbers get longer, so the text grows a little more than tenfold.
  const factor = (after / before) * ((FACTOR * small.length) / large.length);
  const isMet = factor <= MAX_TIME_FACTOR;
  row(
    name,
    `${(large.length / 1e6).toFixed(1)} MB`,
    `${after.toFixed(0)} ms`,
    factor.toFixed(1),
    isMet ? "" : "missed",
  );
  return isMet;
}

export async function measure() {
  row("", "text", "time", "time / 10th");
  const results = [];
  for (const [name, write] of Object.entries({ ...SHAPES, ...UNCLOSED }))
    results.push(await scales(name, write, openAndPrint));
  for (const [name, write] of Object.entries(PLACEMENTS)) results.push(await scales(name, write, place));
  for (const [name, write] of Object.entries(PROPAGATIONS)) results.push(await scales(name, write, propagate));
  return results.every(Boolean);
}
