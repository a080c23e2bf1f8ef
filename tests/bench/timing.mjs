import { devNull } from "node:os";
import { fail, which } from "../../scripts/lib/shell.mjs";

export const MLIR_OPT_FLAGS = ["--allow-unregistered-dialect", "--mlir-disable-threading", "-o", devNull];

export function mlirOpt() {
  return process.env.MLIR_OPT ?? which("mlir-opt-22") ?? fail("this needs mlir-opt-22 on the PATH, or in $MLIR_OPT");
}

export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** From a JavaScript string to a JavaScript string. Throws if the text has errors, since that would be less work. */
export function readVerifyPrint(engine, text, form) {
  const doc = engine.open(text);
  const error = doc.diagnostics().find((diagnostic) => diagnostic.severity === "error");
  if (error) throw new Error(`line ${error.line}: ${error.message}`);
  const printed = doc.print(form);
  doc.dispose();
  return printed;
}
