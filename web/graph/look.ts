// What the user has chosen about the graph. It is loaded with the page, since links and the history carry it.
import { signal } from "@preact/signals";
import type { GraphOptions } from "../../wasm/src/module";

export const grouping = signal<GraphOptions["grouping"]>("scope");

/** What the lines are. Control flow is drawn only of IR that has branches. */
export const flow = signal<"data" | "control">("data");

/** In the place of an attribute, it asks for the shardings. */
export const bySharding = "⊞";

/** The attribute whose values colour the graph. While it is empty, the devices do, or without any the shardings. */
export const colorAttribute = signal("");

export const maxDepth = 6;

/** Unless it is 0, only the ops within this many edges of the selected one are drawn. */
export const neighbourhoodDepth = signal(0);

/** 0 while the search is closed. Each further request takes the focus there again. */
export const searchRequests = signal(0);

/** By key, whether a box is open, for those that the user has opened or closed. */
export const folds = signal<ReadonlyMap<number, boolean>>(new Map());

/** Opening more than this at once would not be an overview, whatever a link says. */
const maxStoredFolds = 200;

export const keysWhere = (states: ReadonlyMap<number, boolean>, open: boolean): number[] =>
  [...states].flatMap(([key, isOpen]) => (isOpen === open ? [key] : []));

/** The `graph` key of a link (docs/links.md), with only what differs from the default. */
export function storedGraphLook(): unknown {
  const look = {
    ...(flow.value !== "data" && { flow: flow.value }),
    ...(grouping.value !== "scope" && { group: grouping.value }),
    ...(colorAttribute.value && { color: colorAttribute.value }),
    ...(neighbourhoodDepth.value > 0 && { depth: neighbourhoodDepth.value }),
    ...(folds.value.size > 0 && { opened: keysWhere(folds.value, true), closed: keysWhere(folds.value, false) }),
  };
  return Object.keys(look).length > 0 ? look : undefined;
}

const isWithin = (value: unknown, most: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;

export function restoreGraphLook(stored: unknown): void {
  const { flow: lines, group, color, depth, opened, closed }: Record<string, unknown> = Object(stored);
  const states = (keys: unknown, isOpen: boolean) =>
    (Array.isArray(keys) ? keys.slice(-maxStoredFolds) : [])
      .filter((key) => isWithin(key, 2 ** 32 - 1))
      .map((key) => [key, isOpen] as const);
  flow.value = lines === "control" ? "control" : "data";
  grouping.value = group === "device" ? "device" : "scope";
  colorAttribute.value = typeof color === "string" ? color : "";
  neighbourhoodDepth.value = isWithin(depth, maxDepth) ? depth : 0;
  folds.value = new Map([...states(opened, true), ...states(closed, false)]);
}
