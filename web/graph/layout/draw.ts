// Lays out each open group alone, from the inside out, and then joins the pieces into one drawing.
import { type GroupLayout, type GroupPlan, layOutGroup, portWidth } from "./group";
import { type EdgePlan, type Level, type Piece, plan } from "./plan";
import { listsOf } from "./ranking";
import { rowGap } from "./rows";
import type { Drawing, Point, Rect, Route, Size, Structure } from "./structure";

const padding = 12;
/** Between the lines that end on one box, and from them to its corners. */
const arrivalGap = 12;
const cornerGap = 18;
const cacheSize = 2000;

/** By structure, so a group is laid out once however often it is drawn, and so are all that look like it. */
const cache = new Map<string, GroupLayout>();

function cachedLayout(group: GroupPlan): GroupLayout {
  const signature = JSON.stringify(group);
  const layout = cache.get(signature) ?? layOutGroup(group);
  if (cache.size === cacheSize) cache.clear();
  cache.set(signature, layout);
  return layout;
}

interface PlacedLevel {
  readonly layout: GroupLayout;
  /** Of the layout, in the drawing. */
  readonly origin: Point;
  readonly frame: Rect;
}

export function draw(structure: Structure): Drawing {
  const { levels, edges } = plan(structure);
  const sizes: Size[] = structure.boxes.map(({ width, height }) => ({ width, height }));
  const layouts = new Map<Level, { layout: GroupLayout; size: Size; top: number }>();
  for (const level of [...levels.values()].reverse()) {
    const { children, ports, links } = level;
    const layout = cachedLayout({
      children: children.flatMap((box) => sizes[box] ?? []),
      ports,
      links,
      rows: structure.rows,
    });
    const header = sizes[level.box] ?? { width: 0, height: padding };
    // The gap beside a row of ports lies within the header or the padding.
    const endsInPorts = (side: "in" | "out") => ports.includes(side) && isClear(layout, children, sizes, side);
    const top = header.height + (endsInPorts("in") ? -rowGap / 2 : 0);
    const bottom = endsInPorts("out") ? -padding : padding;
    const size = { width: Math.max(header.width, layout.width + 2 * padding), height: top + layout.height + bottom };
    layouts.set(level, { layout, size, top });
    if (level.box >= 0) sizes[level.box] = size;
  }

  const boxes: Rect[] = [];
  const placed = new Map<Level, PlacedLevel>();
  let whole: Size = { width: 0, height: 0 };
  for (const [level, { layout, size, top }] of [...layouts].reverse()) {
    if (level.box < 0) whole = size;
    const frame = boxes[level.box] ?? { x: 0, y: 0, ...size };
    const origin = { x: frame.x + (size.width - layout.width) / 2, y: frame.y + top };
    placed.set(level, { layout, origin, frame });
    for (const [place, box] of level.children.entries()) {
      const { x, y } = layout.corners[place] as Point;
      boxes[box] = { ...(sizes[box] as Size), x: origin.x + x, y: origin.y + y };
    }
  }

  const traces = edges.map((edge) => edge && trace(edge, placed, boxes));
  spreadArrivals(traces, boxes);
  const routes = traces.map((traced, index): Route | undefined => {
    const { from, to } = structure.edges[index] ?? {};
    return (
      traced && { ...finish(traced, boxes), reachesFrom: traced.edge.from === from, reachesTo: traced.edge.to === to }
    );
  });
  return { ...whole, boxes, routes };
}

/** True if no child stands in the layout's first row, or in its last. */
function isClear(
  layout: GroupLayout,
  children: readonly number[],
  sizes: readonly Size[],
  side: "in" | "out",
): boolean {
  return children.every((box, place) => {
    const top = layout.corners[place]?.y ?? 0;
    return side === "in" ? top >= rowGap : top + (sizes[box]?.height ?? 0) <= layout.height - rowGap;
  });
}

interface Trace {
  readonly edge: EdgePlan;
  /** Up to the last bend, which leads to the top of the target's row. */
  readonly points: readonly Point[];
  arrival: number;
}

/** A line runs straight down from its box, through its lanes, and straight through each port. */
function trace(edge: EdgePlan, placed: ReadonlyMap<Level, PlacedLevel>, boxes: readonly Rect[]): Trace {
  const source = boxes[edge.from] as Rect;
  const points: Point[] = [{ x: source.x + source.width / 2, y: source.y + source.height }];
  const lastX = () => points.at(-1)?.x ?? 0;
  const portX = ({ level, link }: Piece, end: "from" | "to") => {
    const { layout, origin } = placed.get(level) as PlacedLevel;
    return origin.x + (layout.corners[level.links[link]?.[end] ?? 0]?.x ?? 0) + portWidth / 2;
  };
  /** Returns the top of the row that the piece leads to. */
  const follow = ({ level, link }: Piece) => {
    const { layout, origin } = placed.get(level) as PlacedLevel;
    const { leaves = 0, enters = 0, points: passes = [] } = layout.lanes[link] ?? {};
    points.push({ x: lastX(), y: origin.y + leaves });
    for (const { x, y } of passes) points.push({ x: origin.x + x, y: origin.y + y });
    return origin.y + enters;
  };

  for (const piece of edge.leaving) {
    const y = follow(piece);
    const { frame } = placed.get(piece.level) as PlacedLevel;
    points.push({ x: portX(piece, "to"), y: Math.min(y, frame.y + frame.height) });
  }
  let y = follow(edge.across);
  for (const piece of edge.entering) {
    points.push({ x: portX(piece, "from"), y });
    y = follow(piece);
  }
  const target = boxes[edge.to] as Rect;
  const arrival = Math.min(Math.max(lastX(), target.x + cornerGap), target.x + target.width - cornerGap);
  return { edge, points, arrival };
}

/** Moves apart the lines that would end at one spot, but for those of a bundle. */
function spreadArrivals(traces: readonly (Trace | undefined)[], boxes: readonly Rect[]): void {
  const arriving = listsOf<Trace>(boxes.length);
  for (const traced of traces) if (traced) arriving[traced.edge.to]?.push(traced);
  for (const [box, lines] of arriving.entries()) {
    const { x, width } = boxes[box] as Rect;
    const laneOf = ({ points }: Trace) => points.at(-1)?.x ?? 0;
    const lanes = [...new Set(lines.map(laneOf))].sort((a, b) => a - b);
    const gap = Math.min(arrivalGap, (width - 2 * cornerGap) / lanes.length);
    let earliest = x;
    for (const [index, lane] of lanes.entries()) {
      const latest = x + width - cornerGap - gap * (lanes.length - 1 - index);
      const bundle = lines.filter((line) => laneOf(line) === lane);
      const arrival = Math.min(Math.max(bundle[0]?.arrival ?? 0, earliest), latest);
      for (const line of bundle) line.arrival = arrival;
      earliest = arrival + gap;
    }
  }
}

function finish({ edge, points, arrival }: Trace, boxes: readonly Rect[]): Pick<Route, "path" | "gaps" | "end"> {
  const end = { x: arrival, y: boxes[edge.to]?.y ?? 0 };
  const all = [...points, end];
  const gaps = points.flatMap((from, step) => {
    const to = all[step + 1] ?? end;
    const isGap = Math.round(Math.abs(to.y - from.y)) === rowGap;
    return isGap ? [{ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }] : [];
  });
  return { path: pathThrough(all), gaps, end };
}

/** Curves that meet every point vertically. Two points at one height are where a line turns back. */
function pathThrough([start, ...rest]: readonly Point[]): string {
  if (!start) return "";
  const round = (value: number) => Math.round(value * 10) / 10;
  let path = `M${round(start.x)} ${round(start.y)}`;
  let last = start;
  let direction = 1;
  for (const point of rest) {
    const [x, y] = [round(point.x), round(point.y)];
    if (x === round(last.x)) {
      if (y !== round(last.y)) path += `V${y}`;
    } else {
      const turns = y === round(last.y);
      const bend = round(turns ? y + direction * rowGap * 0.7 : (last.y + y) / 2);
      if (turns) direction = -direction;
      path += `C${round(last.x)} ${bend} ${x} ${bend} ${x} ${y}`;
    }
    last = point;
  }
  return path;
}
