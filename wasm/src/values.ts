// Between the package's references to values and the module's addresses.
import type { ValueAddress } from "./module.ts";
import type { ValueRef } from "./types.ts";

const KINDS = ["result", "operand", "argument"] as const;

/** `ask` answers with nothing if the document has no such value. */
export function askAbout<Answer>(value: ValueRef, ask: (address: ValueAddress) => Answer | undefined): Answer {
  const fields: Record<string, number | undefined> = Object(value);
  const [kind, ...others] = KINDS.filter((key) => fields[key] !== undefined);
  if (!kind || others.length > 0) throw new TypeError("a value is { op } with one of result, operand and argument");
  const { op = -1, [kind]: index = -1, region = 0, block = 0 } = fields;
  const areIndices = [op, index, region, block].every((number) => number === number >>> 0);
  const answer = areIndices ? ask({ op, kind, index, region, block }) : undefined;
  if (answer === undefined) throw new RangeError(`the document has no value ${JSON.stringify(value)}`);
  return answer;
}

export const toValueRef = ({ op, kind, index, region, block }: ValueAddress): ValueRef =>
  kind === "argument" ? { op, argument: index, region, block } : { op, result: index };
