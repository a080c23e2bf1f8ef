// Random pipelines of the passes that must keep every result, each with a program to run it on.
import { Random } from "../random.mjs";
import { RunnablePrograms } from "./programs.mjs";
import { RedundantPrograms } from "./redundant.mjs";

const ANYWHERE = [
  "canonicalize",
  "canonicalize{top-down=false}",
  "cse",
  "dce",
  "inline",
  "inline{default-pipeline=''}",
  "sccp",
  "func.func(sccp)",
  "loop-invariant-code-motion",
];

/** The way down, in order. A pipeline takes one pass of some of the levels. */
const LEVELS = [
  ["convert-elementwise-to-linalg"],
  ["linalg-generalize-named-ops"],
  ["linalg-fuse-elementwise-ops"],
  [
    "",
    "bufferize-function-boundaries",
    "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map",
  ].map((options) => `one-shot-bufferize{allow-return-allocs-from-loops allow-unknown-ops ${options}}`),
  ["convert-linalg-to-loops", "convert-linalg-to-affine-loops"],
  ["affine-loop-tile{tile-size=2}", "affine-loop-tile{tile-sizes=3,2}"],
  ["affine-loop-unroll{unroll-factor=2}", "affine-loop-unroll{unroll-factor=-1}"],
  ["lower-affine"],
  ["convert-scf-to-cf"],
];

/** `count` of `{ text, args, passes }`. One in five has its passes in any order. */
export function programsWithPipelines(seed, count) {
  const random = new Random(seed);
  const [runnable, redundant] = [new RunnablePrograms(seed), new RedundantPrograms(seed)];
  return random.times(count, () => {
    const { text, args } = (random.percent(70) ? runnable : redundant).next();
    const levels = random.percent(20) ? random.times(8, () => random.pick(LEVELS)) : LEVELS;
    const passes = levels.flatMap((level) => [
      ...(random.percent(25) ? [random.pick(ANYWHERE)] : []),
      ...(random.percent(70) ? [random.pick(level)] : []),
    ]);
    return { text, args, passes: [...passes, random.pick(ANYWHERE)] };
  });
}
