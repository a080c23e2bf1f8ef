import type { Document as Handle, Module, SparseAnswer } from "./module.ts";
import type { SparseComponents, ValueRef } from "./types.ts";
import { askAbout, toValueRef } from "./values.ts";

export const askAboutSparseness = (module: Module, handle: Handle, value: ValueRef): SparseAnswer =>
  askAbout(value, (address) => module.sparseValue(handle, address));

export function toComponents({ origin, components, refusal }: SparseAnswer): SparseComponents {
  const [indices, values, denseShape] = components.map(toValueRef);
  if (origin === undefined || !indices || !values || !denseShape) throw new Error(`the value ${refusal}`);
  return { op: origin, indices, values, denseShape };
}
