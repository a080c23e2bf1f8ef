// Runs a program as MLIR does: mlir-opt lowers it to LLVM, and mlir-runner compiles and calls that.
import { execFileSync } from "node:child_process";
import { readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, which } from "../../scripts/lib/shell.mjs";

const LOWERING = [
  "convert-elementwise-to-linalg",
  "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}",
  "convert-linalg-to-loops",
  "expand-strided-metadata",
  "lower-affine",
  "arith-expand",
  "convert-scf-to-cf",
  "convert-to-llvm",
  "reconcile-unrealized-casts",
];

/** What a program that prints has to declare. */
export const PRINTERS = "func.func private @printI64(i64)\nfunc.func private @printNewline()\n";

/** What `@start` of `text` prints, line by line. It throws if either program fails. */
export function askMlirRunner(text) {
  const runner = realpathSync(
    process.env.MLIR_RUNNER ??
      which("mlir-runner-22") ??
      fail("this needs mlir-runner-22 on the PATH, or in $MLIR_RUNNER"),
  );
  const libraries = join(dirname(runner), "../lib");
  const utilities = readdirSync(libraries).find((name) => name.startsWith("libmlir_c_runner_utils."));
  const pipe = (program, flags, input) =>
    execFileSync(program, flags, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
  const lowered = pipe(
    join(dirname(runner), "mlir-opt"),
    ["--mlir-disable-threading", `--pass-pipeline=builtin.module(${LOWERING})`],
    text,
  );
  const flags = ["-e", "start", "--entry-point-result=void", `--shared-libs=${join(libraries, utilities)}`];
  return pipe(runner, flags, lowered).trimEnd().split("\n");
}
