// Lays out the inside of one open group, knowing nothing of what is around it.
import { type Link, listsOf, narrow, rank } from "./ranking";
import { type Lane, layOutRows, type RowLayout, type RowNode } from "./rows";
import type { Point, Size } from "./structure";

const partGap = 28;
/** The pane is taller than it is wide. */
const shelfAspect = 0.7;
export const portWidth = 8;

/**
 * The children of a group, numbered from 0, and then its ports: the places where lines from outside come in at the
 * top, or go out at the bottom.
 */
export interface GroupPlan {
  readonly children: readonly Size[];
  readonly ports: readonly ("in" | "out")[];
  readonly links: readonly Link[];
  /** Of the children, if they are given. */
  readonly rows?: readonly number[] | undefined;
}

export interface GroupLayout extends Size {
  /** The top left corner of each child, and then the place of each port. */
  readonly corners: readonly Point[];
  readonly lanes: readonly Lane[];
}

interface Part {
  readonly nodes: readonly number[];
  readonly links: readonly number[];
  readonly hasPorts: boolean;
  readonly layout: RowLayout;
}

export function layOutGroup(plan: GroupPlan): GroupLayout {
  const count = plan.children.length;
  const rows =
    plan.rows ??
    rank(
      count,
      plan.links.filter(({ from, to }) => from < count && to < count),
    );
  const parts = connectedParts(count + plan.ports.length, plan.links).map((part) => layOutPart(plan, rows, part));

  const corners: Point[] = [];
  const lanes: Lane[] = [];
  let [width, height] = [0, 0];
  for (const [{ nodes, links, layout }, origin] of pack(parts)) {
    const moved = ({ x, y }: Point) => ({ x: x + origin.x, y: y + origin.y });
    for (const [index, corner] of layout.corners.entries()) corners[nodes[index] ?? 0] = moved(corner);
    for (const [index, { leaves, enters, points }] of layout.lanes.entries()) {
      lanes[links[index] ?? 0] = { leaves: leaves + origin.y, enters: enters + origin.y, points: points.map(moved) };
    }
    width = Math.max(width, origin.x + layout.width);
    height = Math.max(height, origin.y + layout.height);
  }
  return { width, height, corners, lanes };
}

function connectedParts(count: number, links: readonly Link[]): Pick<Part, "nodes" | "links">[] {
  const touching = listsOf<number>(count);
  for (const [index, { from, to }] of links.entries()) for (const end of [from, to]) touching[end]?.push(index);

  const placed = new Set<number>();
  return [...touching.keys()].flatMap((first) => {
    if (placed.has(first)) return [];
    const nodes = new Set([first]);
    const found = new Set<number>();
    for (const node of nodes) {
      placed.add(node);
      for (const index of touching[node] ?? []) {
        found.add(index);
        nodes.add(links[index]?.from ?? node).add(links[index]?.to ?? node);
      }
    }
    const ascending = (numbers: Set<number>) => [...numbers].sort((a, b) => a - b);
    return [{ nodes: ascending(nodes), links: ascending(found) }];
  });
}

function layOutPart(plan: GroupPlan, ranks: readonly number[], part: Pick<Part, "nodes" | "links">): Part {
  const partLinks = part.links.flatMap((index) => plan.links[index] ?? []);
  const children = part.nodes.filter((node) => node < plan.children.length);
  const ranked = new Map(children.map((node) => [node, ranks[node] ?? 0]));
  const rows = plan.rows ? ranked : narrow(ranked, partLinks);
  const childRows = [...rows.values()];
  const portRows = { in: Math.min(...childRows) - 1, out: Math.max(...childRows) + 1 };
  const nodes = part.nodes.map((node): RowNode => {
    const port = plan.ports[node - plan.children.length];
    const { width, height } = plan.children[node] ?? { width: portWidth, height: 0 };
    return { width, height, row: port ? portRows[port] : (rows.get(node) ?? 0) };
  });
  const links = partLinks.map(({ from, to }) => ({ from: part.nodes.indexOf(from), to: part.nodes.indexOf(to) }));
  return { ...part, hasPorts: childRows.length < nodes.length, layout: layOutRows(nodes, links) };
}

/** Parts with ports stand side by side, with nothing above or below them. The others fill shelves beside those. */
function pack(parts: readonly Part[]): Map<Part, Point> {
  const origins = new Map<Part, Point>();
  let left = 0;
  for (const part of parts.filter(({ hasPorts }) => hasPorts)) {
    origins.set(part, { x: left, y: 0 });
    left += part.layout.width + partGap;
  }

  const loose = parts.filter(({ hasPorts }) => !hasPorts).sort((a, b) => b.nodes.length - a.nodes.length);
  const area = loose.reduce((sum, { layout }) => sum + (layout.width + partGap) * (layout.height + partGap), 0);
  const shelfWidth = Math.max(Math.sqrt(area * shelfAspect), ...loose.map(({ layout }) => layout.width));
  let [x, y, shelfHeight] = [0, 0, 0];
  for (const part of loose) {
    if (x > 0 && x + part.layout.width > shelfWidth) [x, y, shelfHeight] = [0, y + shelfHeight + partGap, 0];
    origins.set(part, { x: left + x, y });
    x += part.layout.width + partGap;
    shelfHeight = Math.max(shelfHeight, part.layout.height);
  }
  return origins;
}
