// The devices of a collective as a grid, each with its group or with an arrow to its target.
import { useId, useState } from "preact/hooks";
import type { DeviceBoard, DeviceCell } from "../../wasm/src/module";
import { deviceColor, deviceTint } from "../design/device-colors";

/** In pixels. The room between cells is for the arrows. */
const cell = { width: 40, height: 34 };
const mostArrows = 32;

/** A, B, … Z, A1, B1, … so that a group's name is never taken for a device's number. */
const groupName = (group: number) => String.fromCharCode(65 + (group % 26)) + (Math.floor(group / 26) || "");

const roleOf = ({ groups, targets }: DeviceCell) =>
  targets.length > 0 ? `→${targets.join(",")}` : groups.map(groupName).join(",");

export function Devices({ board }: { board: DeviceBoard }) {
  const { cells, columns, rowLabels, downTitle, acrossTitle, caption } = board;
  const [pointed, setPointed] = useState<DeviceCell>();
  const marker = useId();
  const sends = cells.flatMap(({ targets }, from) =>
    targets.map((target) => ({ from, to: cells.findIndex(({ id }) => id === target) })),
  );
  const hasArrows = sends.length > 0 && sends.length <= mostArrows;
  const gap = hasArrows ? 20 : 4;
  const left = rowLabels.length > 0 ? 8 + 7 * (rowLabels.at(-1)?.length ?? 0) : 1;
  const top = acrossTitle ? 16 : 1;
  const centre = (place: number) => ({
    x: left + (place % columns) * (cell.width + gap) + cell.width / 2,
    y: top + Math.floor(place / columns) * (cell.height + gap) + cell.height / 2,
  });
  const width = centre(columns - 1).x + cell.width / 2 + (hasArrows ? gap : 1);
  const height = centre(cells.length - 1).y + cell.height / 2 + (hasArrows ? gap : 1);
  const isRelated = (one: DeviceCell, other: DeviceCell) =>
    one.id === other.id ||
    one.groups.some((group) => other.groups.includes(group)) ||
    one.targets.includes(other.id) ||
    other.targets.includes(one.id);

  /** Straight to a neighbour, and else in a bow through the room beside the cells. */
  function arrow(from: number, to: number): string {
    const [a, b] = [centre(from), centre(to)];
    const [across, down] = [Math.sign(b.x - a.x), Math.sign(b.y - a.y)];
    const [x, y] = [cell.width / 2, cell.height / 2];
    const isNeighbour = Math.abs(b.x - a.x) <= cell.width + gap && Math.abs(b.y - a.y) <= cell.height + gap;
    if (isNeighbour && from !== to) {
      // The two ways between a pair of cells lie apart.
      const [dx, dy] = across && down ? [0, 0] : [5 * down, -5 * across];
      return `M${a.x + across * x + dx} ${a.y + down * y + dy}L${b.x - across * x + dx} ${b.y - down * y + dy}`;
    }
    if (across === 0 && down !== 0) {
      return `M${a.x + x} ${a.y + 6 * down}C${a.x + x + gap} ${a.y + 6 * down} ${b.x + x + gap} ${b.y - 6 * down} ${b.x + x} ${b.y - 6 * down}`;
    }
    const [start, end] = [a.x + 6 * (across || -1), b.x - 6 * (across || -1)];
    const [leaves, enters] = [down < 0 ? -1 : 1, down > 0 ? -1 : 1];
    return `M${start} ${a.y + leaves * y}C${start} ${a.y + leaves * (y + gap)} ${end} ${b.y + enters * (y + gap)} ${end} ${b.y + enters * y}`;
  }

  const titles = [downTitle && `↓ ${downTitle}`, acrossTitle && `→ ${acrossTitle}`].filter(Boolean).join("  ");
  return (
    <figure class="device-board">
      <figcaption>
        {caption} <span class="muted">{titles}</span>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <div class="picture-scroll" role="img" aria-label={caption} tabIndex={0}>
        <svg viewBox={`0 0 ${width} ${height}`} style={{ width, minWidth: 0.7 * width }} aria-hidden="true">
          <marker id={marker} viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0L6 3L0 6z" />
          </marker>
          {acrossTitle &&
            cells.slice(0, columns).map((_, column) => (
              <text key={column} class="axis-label" x={centre(column).x} y={7}>
                {column}
              </text>
            ))}
          {rowLabels.map((label, row) => (
            <text key={label} class="axis-label" x={left / 2 - 2} y={centre(row * columns).y}>
              {label}
            </text>
          ))}
          {cells.map((device, place) => (
            <g
              key={place}
              class="device-cell"
              transform={`translate(${centre(place).x} ${centre(place).y})`}
              style={{ "--line": deviceColor(device.groups[0]), "--tint": deviceTint(device.groups[0]) }}
              data-clash={device.isClash}
              data-dim={pointed && !isRelated(pointed, device)}
              onPointerEnter={() => setPointed(device)}
              onPointerLeave={() => setPointed(undefined)}
            >
              <rect x={-cell.width / 2} y={-cell.height / 2} {...cell} rx={5} />
              <text y={-7}>
                {device.id}
                {device.isClash && " ✕"}
              </text>
              <text y={8}>{roleOf(device)}</text>
            </g>
          ))}
          {hasArrows &&
            sends.map(
              ({ from, to }, index) =>
                to >= 0 && <path key={index} class="send" d={arrow(from, to)} marker-end={`url(#${marker})`} />,
            )}
        </svg>
      </div>
    </figure>
  );
}
