import type { Grid, RunValue } from "../../wasm/src/module";
import { AxisControls, GridPicture } from "../attributes/pictures/grid";
import { formatNumber } from "../design/format";
import { IconButton } from "../design/icon";
import { Segmented } from "../design/segmented";
import { listDevices } from "../sharding/geometry";
import { tileColors } from "../sharding/tile-colors";
import { changeWindow } from "./state";

const arrangements = [
  { value: "parts", label: "By device" },
  { value: "whole", label: "Whole" },
] as const;

/** A grid of more cells than this tells its least and its greatest. */
const fewCells = 24;

const moveOf = (key: string, grid: Grid) => (axis: number, to: number) =>
  changeWindow(key, { start: grid.axes.map(({ start }, at) => (at === axis ? to : start)) });

/** A name, and below it what it holds. With `isFixed` it is only to be looked at. */
export function ValueCard({ value, isFixed = false }: { value: RunValue; isFixed?: boolean }) {
  const { key, name, type, text, grid, marks, touch, parts, split } = value;
  return (
    <div class="run-value" data-value={name} data-touched={touch !== "" || undefined}>
      <p class="run-value-name">
        <code class="syntax-value">{name}</code> <code class="muted">{type}</code>
      </p>
      {split && !isFixed && (
        <div class="run-split">
          <Segmented
            label={`Show ${name}`}
            options={arrangements}
            value={grid ? "whole" : "parts"}
            onChange={(chosen) => changeWindow(key, { isWhole: chosen === "whole", start: [] })}
          />
          <span class="muted">{split}</span>
        </div>
      )}
      {grid ? (
        <GridPicture
          title={name}
          grid={grid}
          marks={marks}
          note={touch || (grid.cells.length > fewCells ? undefined : holesOf(grid))}
          onMove={isFixed ? undefined : moveOf(key, grid)}
        />
      ) : parts.length > 0 ? (
        <Parts value={value} isFixed={isFixed} />
      ) : (
        <code class="run-scalar">{text}</code>
      )}
    </div>
  );
}

const holesOf = ({ cells }: Grid) => (cells.some(({ isAbsent }) => isAbsent) ? "?: unwritten" : "");

function Parts({ value: { key, name, parts, firstPart, partCount }, isFixed }: { value: RunValue; isFixed: boolean }) {
  const colorOf = tileColors([partCount]);
  const framed = parts.find(({ grid }) => grid)?.grid;
  const afterPage = firstPart + parts.length;
  return (
    <>
      {framed && !isFixed && <AxisControls axes={framed.axes} onMove={moveOf(key, framed)} />}
      <ul class="run-parts">
        {parts.map(({ devices, slice, grid }, at) => {
          const holders = `${devices.length > 1 ? "devices" : "device"} ${listDevices(
            devices.toSorted((a, b) => a - b),
            4,
          )}`;
          return (
            <li key={at} style={{ "--tile": colorOf(firstPart + at) }}>
              <p>
                <b>{holders}</b> <code class="muted">{slice}</code>
              </p>
              {grid ? (
                <GridPicture title={`${name} on ${holders}`} grid={grid} note="" />
              ) : (
                <p class="muted">not yet</p>
              )}
            </li>
          );
        })}
      </ul>
      {partCount > parts.length && (
        <p class="run-split muted">
          Parts {formatNumber(firstPart + 1)}–{formatNumber(afterPage)} of {formatNumber(partCount)}
          {!isFixed && (
            <>
              <IconButton
                icon="chevron-left"
                label="Earlier parts"
                onClick={() => changeWindow(key, { firstPart: Math.max(0, firstPart - 1) })}
              />
              <IconButton
                icon="chevron-right"
                label="Later parts"
                onClick={() => changeWindow(key, { firstPart: afterPage })}
              />
            </>
          )}
        </p>
      )}
    </>
  );
}

export function ValueCards({ values, isFixed = false }: { values: readonly RunValue[]; isFixed?: boolean }) {
  return (
    <div class="run-values">
      {values.map((value) => (
        <ValueCard key={value.key} value={value} isFixed={isFixed} />
      ))}
    </div>
  );
}

export function ValueSection({ title, values }: { title: string; values: readonly RunValue[] }) {
  return values.length === 0 ? null : (
    <section aria-label={title}>
      <h3 class="section-title">{title}</h3>
      <ValueCards values={values} />
    </section>
  );
}
