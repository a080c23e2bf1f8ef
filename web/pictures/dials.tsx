// The numbers that the reader chooses: the coordinates of one element, and values that only a run would tell.
import type { PictureDial } from "../../wasm/src/module";
import { Icon } from "../design/icon";

export interface Dialling {
  /** As they were last chosen, which may be ahead of the picture. */
  readonly all: readonly PictureDial[];
  /** Sets some of them, by their places. */
  set(changes: ReadonlyMap<number, number>): void;
}

export function dialling(
  dials: readonly PictureDial[],
  choices: readonly number[],
  onChoose: (choices: number[]) => void,
): Dialling {
  const within = ({ least, most }: PictureDial, value: number) => Math.max(least, Math.min(most, Math.floor(value)));
  const all = dials.map((dial, index) => ({ ...dial, value: within(dial, choices[index] ?? dial.value) }));
  return { all, set: (changes) => onChoose(all.map((dial, index) => within(dial, changes.get(index) ?? dial.value))) };
}

/** The next or the previous element in row-major order, going round at the ends. */
function step({ all, set }: Dialling, by: 1 | -1): void {
  const changes = new Map<number, number>();
  for (const [index, { value, least, most, isSupposed }] of [...all.entries()].reverse()) {
    if (isSupposed) continue;
    const carries = value + by < least || value + by > most;
    changes.set(index, !carries ? value + by : by > 0 ? least : most);
    if (!carries) break;
  }
  set(changes);
}

export function Dials({ dials }: { dials: Dialling }) {
  const fields = (isSupposed: boolean) =>
    dials.all.flatMap((dial, index) =>
      dial.isSupposed !== isSupposed || dial.least === dial.most ? (
        []
      ) : (
        <input
          key={index}
          type="number"
          class="field code"
          aria-label={`${isSupposed ? "Index" : "Element,"} ${dial.label}`}
          title={dial.label}
          min={dial.least}
          max={dial.most}
          value={dial.value}
          onInput={({ currentTarget: { valueAsNumber } }) => {
            if (Number.isFinite(valueAsNumber)) dials.set(new Map([[index, valueAsNumber]]));
          }}
        />
      ),
    );
  const stepper = (by: 1 | -1, name: string) => (
    <button type="button" class="button small square outlined" aria-label={name} onClick={() => step(dials, by)}>
      <Icon name={by > 0 ? "chevron-right" : "chevron-left"} />
    </button>
  );
  const coordinates = fields(false);
  const supposed = fields(true);
  return (
    <>
      {coordinates.length > 0 && (
        <div class="picture-dials">
          <span class="muted">Element</span>
          {coordinates}
          {stepper(-1, "Previous element")}
          {stepper(1, "Next element")}
        </div>
      )}
      {supposed.length > 0 && (
        <div class="picture-dials">
          <span class="muted">Suppose its index is</span>
          {supposed}
        </div>
      )}
    </>
  );
}
