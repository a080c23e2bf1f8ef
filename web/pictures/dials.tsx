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

/** True if the dials are the indices of loops. */
export const choosesPoint = (dials: Dialling) => dials.all.some(({ letter }) => letter);

export function Dials({ dials }: { dials: Dialling }) {
  const isPoint = choosesPoint(dials);
  const noun = isPoint ? "point" : "element";
  const fields = (isSupposed: boolean) =>
    dials.all.flatMap((dial, index) =>
      dial.isSupposed !== isSupposed || dial.least === dial.most ? (
        []
      ) : (
        <label key={index}>
          {dial.letter && <i>{dial.letter}</i>}
          <input
            type="number"
            class="field code"
            aria-label={`${isSupposed ? "Index" : isPoint ? "Point," : "Element,"} ${dial.label}`}
            title={dial.label}
            min={dial.least}
            max={dial.most}
            value={dial.value}
            onInput={({ currentTarget: { valueAsNumber } }) => {
              if (Number.isFinite(valueAsNumber)) dials.set(new Map([[index, valueAsNumber]]));
            }}
          />
        </label>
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
          {!isPoint && <span class="muted">Element</span>}
          {coordinates}
          {stepper(-1, `Previous ${noun}`)}
          {stepper(1, `Next ${noun}`)}
        </div>
      )}
      {supposed.length > 0 && (
        <div class="picture-dials">
          <span class="muted">Suppose its {dials.all.find(({ isSupposed }) => isSupposed)?.noun} is</span>
          {supposed}
        </div>
      )}
    </>
  );
}
