// How the run is looked at. Only the position outlives the text.
import { batch, computed, effect, signal } from "@preact/signals";
import type { RunLook, RunWindow } from "../../wasm/src/module";
import { Client } from "../engine/client";
import { notify } from "../state/notices";
import { selection, source } from "../state/store";
import { chosenPosition } from "./look";
import type { RunMove } from "./queries";

/** A long run holds up nothing else, and the memory of its recording goes with the worker. */
export const runner = new Client();

/** True once the user has asked for the interpreter's full limit on steps. */
export const isPatient = signal(false);

const fewest = { results: 6, turns: 5 };
export const mostResults = signal(fewest.results);
export const mostTurns = signal(fewest.turns);
const windows = signal<readonly RunWindow[]>([]);

/** Past the last step of any run. */
const end = 2 ** 32 - 1;
export const position = computed(() => chosenPosition.value ?? end);

export const look = computed(
  (): RunLook => ({
    position: position.value,
    windows: [...windows.value],
    mostResults: mostResults.value,
    // In the end there is no step to make room for.
    mostTurns: mostTurns.value * (position.value === end ? 2 : 1),
    ...(selection.value && { cursor: selection.value.offset }),
  }),
);

export function changeWindow(key: string, changes: Partial<RunWindow>): void {
  const all = windows.peek();
  const known = all.find((window) => window.key === key) ?? { key, start: [], firstPart: 0, isWhole: false };
  windows.value = [...all.filter((window) => window !== known), { ...known, ...changes }];
}

/** The end stays the end when an edit makes the run longer. */
export function goTo(step: number, stepCount: number): void {
  chosenPosition.value = step < stepCount ? step : undefined;
}

let moves = Promise.resolve();

/** Each move starts where the one before has arrived, however quickly they come. */
export function move(kind: RunMove, stepCount: number): void {
  const offset = selection.peek()?.offset ?? 0;
  moves = moves
    .then(async () => {
      const answer = await runner.query("runMove", [isPatient.peek(), position.peek(), kind, offset]);
      if (answer?.value !== undefined) goTo(answer.value, stepCount);
      else if (answer)
        notify({ topic: "run", severity: "note", message: "No recorded step is of the op at the cursor." });
    })
    // The view's own question fails too, and says why.
    .catch(() => {});
}

const generation = computed(() => source.value.generation);

effect(() => {
  generation.value;
  batch(() => {
    isPatient.value = false;
    mostResults.value = fewest.results;
    mostTurns.value = fewest.turns;
    windows.value = [];
  });
});
