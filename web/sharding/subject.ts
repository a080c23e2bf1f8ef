// Which value the picture is of. An offset names an op, and an op may have several.
import { batch, effect, signal } from "@preact/signals";
import type { ShardingEntry } from "../../wasm/src/module";
import { useQuery } from "../engine/use-query";
import { select } from "../state/actions";
import { selection } from "../state/store";

/** The value that the user chose among the selected op's. It survives an edit from a view, and no other selection. */
export const preferredValue = signal<number | undefined>(undefined);

/** Which call or use it is shown in. That stays while the user goes from one value of a function to the next. */
export const chosenRun = signal(0);

effect(() => {
  const origin = selection.value?.origin;
  if (origin !== "sharding" && origin !== "edit") preferredValue.value = undefined;
});

export function chooseValue({ offset, value }: ShardingEntry): void {
  batch(() => {
    select(offset, "sharding");
    preferredValue.value = value;
  });
}

/** What the Devices view shows of a text that has both. Until the user says, the text decides. */
export const devicesSide = signal<"tensors" | "ops" | undefined>(undefined);

export function useSelectedSharding() {
  const offset = selection.value?.offset;
  return useQuery(
    "shardingAt",
    offset === undefined ? undefined : [offset, preferredValue.value ?? null, chosenRun.value],
  );
}
