// A pipeline that cannot be read is a fault of the pipeline, so its place is in that text and not in the IR.
import type { DiagnosticRecord, Document, Module } from "./module.ts";

function placeIn(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** With its offsets, lines and columns in `pipeline`. */
export function faultOfPipeline(module: Module, document: Document, pipeline: string): DiagnosticRecord | undefined {
  const { fault: message, faultRange } = module.outlinePipeline(document, pipeline);
  if (!message) return undefined;
  const { line: endLine, column: endColumn } = placeIn(pipeline, faultRange.to);
  const place = { ...faultRange, ...placeIn(pipeline, faultRange.from), endLine, endColumn };
  return { severity: "error", code: "invalid-pipeline", message, ...place, notes: [], fixes: [], source: "pipeline" };
}
