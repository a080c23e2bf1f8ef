// How the graph is looked at. It outlives the view, so another tab and back finds all as it was.
import { batch, computed, effect, signal } from "@preact/signals";
import type { GraphOptions } from "../../wasm/src/module";
import { asWritten, scenario } from "../devices/scenario";
import { chosenLine } from "../origins/files";
import { deviceMode, selection, source } from "../state/store";
import { byChange, showsChanges } from "../steps/change-marks";
import { colorAttribute, folds, grouping, keysWhere, neighbourhoodDepth } from "./look";

/** The boxes that are open only to show the cursor. They close again when it moves on, so they never pile up. */
const revealed = signal<readonly number[]>([]);

/** The result of a pass is drawn as it is. */
const drawnScenario = computed(() =>
  scenario.value.place && source.value.scope.passStep === undefined ? scenario.value : asWritten,
);

export const graphOptions = computed((): GraphOptions => {
  const states = new Map([...folds.value, ...revealed.value.map((key) => [key, true] as const)]);
  const middle = neighbourhoodDepth.value > 0 ? selection.value?.offset : undefined;
  return {
    mode: deviceMode.value,
    grouping: grouping.value,
    colorBy: showsChanges.value ? byChange : colorAttribute.value,
    opened: keysWhere(states, true),
    closed: keysWhere(states, false),
    depth: middle === undefined ? 0 : neighbourhoodDepth.value,
    middle: middle ?? 0,
    scenario: drawnScenario.value,
    ...(chosenLine.value && { origin: chosenLine.value }),
  };
});

export function reveal(keys: readonly number[]): void {
  if (keys.join() !== revealed.peek().join()) revealed.value = keys;
}

/** What the user is looking at when they act on the graph stays open. */
export function keepRevealed(): void {
  batch(() => {
    folds.value = new Map([...folds.peek(), ...revealed.peek().map((key) => [key, true] as const)]);
    revealed.value = [];
  });
}

export function setOpen(key: number, isOpen: boolean): void {
  batch(() => {
    keepRevealed();
    folds.value = new Map(folds.peek()).set(key, isOpen);
  });
}

export function showOverview(): void {
  batch(() => {
    folds.value = new Map();
    neighbourhoodDepth.value = 0;
    revealed.value = [];
  });
}

const generation = computed(() => source.value.generation);

effect(() => {
  generation.value;
  revealed.value = [];
});
