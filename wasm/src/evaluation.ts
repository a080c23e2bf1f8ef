import type { EvaluationRecord, EvaluationRequest, ResultRecord } from "./module.ts";
import { toDiagnostic } from "./records.ts";
import type { Elements, EvaluateOptions, Evaluation } from "./types.ts";

export function toRequest({ entry = "", args = [], maxSteps }: EvaluateOptions): EvaluationRequest {
  if (typeof entry !== "string" || !Array.isArray(args) || args.some((text) => typeof text !== "string")) {
    throw new TypeError("evaluate() takes the entry's name as a string, and its args as a list of strings");
  }
  if (maxSteps !== undefined && !(maxSteps >= 0)) throw new RangeError("maxSteps is a number that is not negative");
  return { entry, arguments: args, maxSteps };
}

function toElements({ type, shape, numbers, oddElements }: ResultRecord): Elements {
  const values: Elements["values"] = numbers;
  for (const { position, digits } of oddElements) values[position] = digits === "" ? null : BigInt(digits);
  return { type, shape, values };
}

function asLines({ results, arguments: buffers }: EvaluationRecord): string[] {
  return [
    ...results.map(({ text, type }) => `${text} : ${type}`),
    ...buffers.flatMap((buffer, index) => (buffer ? [`argument ${index} holds ${buffer.text} : ${buffer.type}`] : [])),
  ];
}

export function toEvaluation(record: EvaluationRecord): Evaluation {
  return {
    results: record.results.map(toElements),
    arguments: record.arguments.map((argument) => (argument ? toElements(argument) : null)),
    diagnostics: record.diagnostics.map(toDiagnostic),
    steps: record.steps,
    devices: record.devices,
    lines: asLines(record),
  };
}
