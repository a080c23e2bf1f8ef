import { useMemo, useState } from "preact/hooks";
import type { Grid, GridAxis, GridCell, SparseListing } from "../../../wasm/src/module";
import { count, formatNumber } from "../../design/format";
import { Segmented } from "../../design/segmented";
import { exactFloat, shortFloats } from "./short-number";

/** Asks for the window that starts elsewhere on one axis. */
export type Move = (axis: number, start: number) => void;

/** A grid wider than this starts as a heat map. */
const widestWithNumbers = 10;
const styles = [
  { value: "numbers", label: "Numbers" },
  { value: "heat", label: "Heat map" },
] as const;

/** The share of the colour that the value nearest to zero has, if that is not zero itself. */
const palest = 0.12;

const endsOf = ({ least, greatest }: Grid) => [least?.value ?? 0, greatest?.value ?? 0] as const;

/** Values grow darker away from zero: in one hue above it, in another below. The shades span the values there are. */
function heatOf(value: number | undefined, grid: Grid, strength: number): string | undefined {
  if (value === undefined) return undefined;
  const [least, greatest] = endsOf(grid);
  const [near, far] = [Math.max(0, least, -greatest), Math.max(-least, greatest)];
  const floor = near > 0 ? palest : 0;
  const share = far > near ? floor + ((1 - floor) * (Math.abs(value) - near)) / (far - near) : Math.sign(far);
  return `color-mix(in srgb, var(${value < 0 ? "--heat-below" : "--heat-above"}) ${(share * strength).toFixed(1)}%, var(--surface))`;
}

interface Props {
  title: string;
  grid: Grid;
  /** Without it, the window stays where it is. */
  onMove?: Move | undefined;
  /** What has just been done to each cell: "read" and "write" show. */
  marks?: readonly string[];
  /** Stands in place of the least and the greatest. */
  note?: string | undefined;
}

export function GridPicture({ title, grid, onMove, marks = [], note }: Props) {
  const { axes, spannedAxes, cells, least, greatest } = grid;
  const across = spannedAxes > 0 ? axes.at(-1) : undefined;
  const down = spannedAxes > 1 ? axes.at(-2) : undefined;
  const isLarge = least !== undefined && (down ? (across?.shown ?? 0) > widestWithNumbers : cells.length > 64);
  const [chosenStyle, setStyle] = useState<"numbers" | "heat">();
  const isHeat = isLarge && chosenStyle !== "numbers";
  const [pointed, setPointed] = useState<number>();
  // A finger leaves as soon as it is lifted, and the value that it asked for has yet to be read.
  const leave = ({ pointerType }: PointerEvent) => pointerType !== "touch" && setPointed(undefined);

  // One long axis wraps, like the lines of a page.
  const width = Math.max(1, down ? (across?.shown ?? 1) : Math.min(cells.length, isHeat ? 32 : 8));
  const rows = Array.from({ length: Math.ceil(cells.length / width) }, (_, row) =>
    cells.slice(row * width, (row + 1) * width),
  );
  const wraps = !down && rows.length > 1;
  const rowLabel = (row: number) => (down ? down.start + row : (across?.start ?? 0) + row * width);
  const columnLabel = (column: number) => (wraps ? `+${column}` : (across?.start ?? 0) + column);
  const labelled = (at: number, label: string | number) => (
    <span class={isHeat && at % 8 ? "visually-hidden" : undefined}>{label}</span>
  );
  const exactOf = grid.holdsFloats ? exactFloat : ({ text }: GridCell) => text;
  const textOf = useMemo(
    () => (grid.holdsFloats ? shortFloats([...cells, ...(least && greatest ? [least, greatest] : [])]) : exactOf),
    [grid],
  );

  return (
    <figure class="grid-picture">
      <figcaption>
        <span class="section-title">{title}</span>
        {grid.isSplat && cells.length > 1 && <span class="badge">splat: one element is stored</span>}
        {isLarge && (
          <Segmented label="Show as" options={styles} value={isHeat ? "heat" : "numbers"} onChange={setStyle} />
        )}
      </figcaption>
      {onMove && <AxisControls axes={axes} onMove={onMove} />}
      <p class="grid-readout">
        {pointed !== undefined && cells[pointed] ? (
          <code>
            [{pointOf(axes, pointed).join(", ")}] → {exactOf(cells[pointed])}
          </code>
        ) : (
          (note ?? (across && <Range grid={grid} textOf={textOf} exactOf={exactOf} />))
        )}
      </p>
      {cells.length === 0 ? (
        <p class="muted">It has no elements.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div class="grid-scroller" tabIndex={0}>
          <table class={isHeat ? "grid heat" : "grid"} aria-label={title} onPointerLeave={leave}>
            {across && (
              <thead>
                <tr>
                  {(down || wraps) && (
                    <td class="grid-corner">{down && down.size === undefined && `${down.name} ╲ ${across.name}`}</td>
                  )}
                  {rows[0]?.map((_, column) => (
                    <th key={column} scope="col">
                      {labelled(
                        column,
                        !down && across.size === undefined
                          ? `${across.name} = ${columnLabel(column)}`
                          : columnLabel(column),
                      )}
                    </th>
                  ))}
                </tr>
              </thead>
            )}
            <tbody>
              {rows.map((row, at) => (
                <tr key={at}>
                  {(down || wraps) && <th scope="row">{labelled(wraps ? 0 : at, rowLabel(at))}</th>}
                  {row.map((cell, column) => (
                    <td
                      key={column}
                      class={cell.isAbsent ? "absent" : cell.value === undefined ? "not-a-number" : undefined}
                      data-access={marks[at * width + column]}
                      style={{ backgroundColor: heatOf(cell.value, grid, isHeat ? 100 : 36) }}
                      onPointerEnter={() => setPointed(at * width + column)}
                    >
                      {isHeat ? <span class="visually-hidden">{textOf(cell)}</span> : textOf(cell)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </figure>
  );
}

function pointOf(axes: readonly GridAxis[], cell: number): number[] {
  return axes.map(({ start, shown }, axis) => {
    const stride = axes.slice(axis + 1).reduce((product, inner) => product * inner.shown, 1);
    return start + (Math.floor(cell / stride) % shown);
  });
}

type Spelling = (cell: GridCell) => string;

function Range({ grid, textOf, exactOf }: { grid: Grid; textOf: Spelling; exactOf: Spelling }) {
  if (!grid.least || !grid.greatest) return null;
  const [least, greatest] = endsOf(grid);
  const zero = least < 0 && greatest > 0 ? `${heatOf(0, grid, 100)} ${(100 * least) / (least - greatest)}%,` : "";
  const ramp = `linear-gradient(to right, ${heatOf(least, grid, 100)}, ${zero} ${heatOf(greatest, grid, 100)})`;
  return (
    <>
      <span title={exactOf(grid.least)}>least {textOf(grid.least)}</span>
      <span class="heat-ramp" style={{ background: ramp }} />
      <span title={exactOf(grid.greatest)}>greatest {textOf(grid.greatest)}</span>
    </>
  );
}

/** A field for each axis of which the grid shows only a part. */
export function AxisControls({ axes, onMove }: { axes: readonly GridAxis[]; onMove: Move }) {
  const isPartial = ({ size, shown }: GridAxis) => size === undefined || shown < size;
  if (!axes.some(isPartial)) return null;
  return (
    <div class="axis-controls">
      {axes.map(
        (axis, at) =>
          isPartial(axis) && (
            // biome-ignore lint/a11y/noLabelWithoutControl: AxisField is an input
            <label key={axis.name}>
              {axis.name} {axis.shown > 1 ? "from" : "="}
              <AxisField axis={axis} onChange={(value) => onMove(at, value)} />
              {axis.size !== undefined && <span class="muted">of {formatNumber(axis.size)}</span>}
            </label>
          ),
      )}
    </div>
  );
}

function AxisField({ axis: { size, start, shown }, onChange }: { axis: GridAxis; onChange: (value: number) => void }) {
  // The engine moves a start that is out of bounds, but must not rewrite a number that is still being typed.
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      class="field"
      min={size === undefined ? undefined : 0}
      max={size === undefined ? undefined : size - shown}
      value={typed ?? start}
      onBlur={() => setTyped(undefined)}
      onInput={({ currentTarget: { value, valueAsNumber } }) => {
        setTyped(value);
        if (Number.isFinite(valueAsNumber)) onChange(valueAsNumber);
      }}
    />
  );
}

export function SparseEntries({ listing }: { listing: SparseListing }) {
  const left = listing.count - listing.entries.length;
  return (
    <figure class="grid-picture">
      <figcaption class="section-title">{count(listing.count, "stored value")}</figcaption>
      <table class="grid" aria-label="Stored values">
        <thead>
          <tr>
            <th scope="col">index</th>
            <th scope="col">value</th>
          </tr>
        </thead>
        <tbody>
          {listing.entries.map(({ index, value }, at) => (
            <tr key={at}>
              <td>{index}</td>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {left > 0 && <p class="muted">and {formatNumber(left)} more</p>}
    </figure>
  );
}
