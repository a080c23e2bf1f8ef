// The elements of a tensor along one or two dimensions. A cell is what its row and its column make of it.
import { Fragment } from "preact";
import type { BoardCell, ElementBoard, Tick, TickRuler } from "../../wasm/src/module";
import { deviceColor } from "../design/device-colors";
import type { Dialling } from "./dials";

const kinds: readonly Tick["kind"][] = ["element", "hole", "padding", "outside", "gap"];
const states: readonly Tick["state"][] = ["plain", "spanned", "taken"];

function crossing(column: Tick, row: Tick = column, cell?: BoardCell) {
  return {
    "data-kind": kinds[Math.max(kinds.indexOf(row.kind), kinds.indexOf(column.kind))],
    "data-state": cell?.state ?? states[Math.min(states.indexOf(row.state), states.indexOf(column.state))],
  };
}

export function Board({ board: { caption, down, across, cells }, dials }: { board: ElementBoard; dials: Dialling }) {
  const isLive = [down, across].some((ruler) => (dials.all[ruler?.dial ?? -1]?.most ?? 0) > 0);

  const cellAt = (row: number, column: number) => cells[row * across.ticks.length + column];

  function point(row: Tick | undefined, column: Tick, cell?: BoardCell) {
    const changes = new Map(cell?.choices.entries());
    if (down?.dial !== undefined && row && row.kind !== "gap") changes.set(down.dial, row.choice);
    if (across.dial !== undefined && column.kind !== "gap") changes.set(across.dial, column.choice);
    dials.set(changes);
  }

  function move(event: KeyboardEvent) {
    const moves: Record<string, [TickRuler | undefined, number]> = {
      ArrowLeft: [across, -1],
      ArrowRight: [across, 1],
      ArrowUp: [down, -1],
      ArrowDown: [down, 1],
      Home: [across, -Infinity],
      End: [across, Infinity],
    };
    const [ruler, by = 0] = moves[event.key] ?? [];
    if (ruler?.dial === undefined) return;
    event.preventDefault();
    dials.set(new Map([[ruler.dial, (dials.all[ruler.dial]?.value ?? 0) + by]]));
  }

  const label = ({ kind, state, label }: Tick, side: string) => (
    <span class={`tick-label ${side}`} data-state={state}>
      {kind === "gap" ? "…" : label}
    </span>
  );
  const live = {
    role: "application",
    "aria-label": `${caption}. The arrow keys choose another element.`,
    tabIndex: 0,
    onKeyDown: move,
  } as const;
  const titles = [down?.title && `↓ ${down.title}`, across.title && `→ ${across.title}`].filter(Boolean).join("  ");
  return (
    <figure class="element-board">
      <figcaption>
        {caption} <span class="muted">{titles}</span>
      </figcaption>
      <div
        class="board-cells"
        style={{ "--columns": across.ticks.length }}
        data-upright={across.ticks.some(({ label }) => label.length > (across.ticks.length > 11 ? 1 : 2))}
        {...(isLive ? live : { role: "img", "aria-label": caption })}
      >
        <span />
        {across.ticks.map((column) => label(column, "across"))}
        {(down?.ticks ?? [undefined]).map((row, index) => (
          <Fragment key={index}>
            {row ? label(row, "down") : <span />}
            {across.ticks.map((column, place) => (
              // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the board has the keys
              <span
                key={place}
                class="board-cell"
                style={column.part === undefined ? undefined : { "--accent": deviceColor(column.part) }}
                onClick={isLive || cells.length > 0 ? () => point(row, column, cellAt(index, place)) : undefined}
                {...crossing(column, row, cellAt(index, place))}
              >
                {column.part}
              </span>
            ))}
          </Fragment>
        ))}
      </div>
    </figure>
  );
}

const kindNames = { hole: "a hole between elements", padding: "padding", outside: "out of bounds" };

/** Names the kinds of cell that are not plain elements. */
export function BoardKey({ boards }: { boards: readonly ElementBoard[] }) {
  const ticks = boards.flatMap(({ down, across }) => [...(down?.ticks ?? []), ...across.ticks]);
  const shown = Object.entries(kindNames).filter(([kind]) => ticks.some((tick) => tick.kind === kind));
  if (shown.length === 0) return null;
  return (
    <ul class="picture-key">
      {shown.map(([kind, name]) => (
        <li key={kind}>
          <span class="board-cell" data-kind={kind} /> {name}
        </li>
      ))}
    </ul>
  );
}
