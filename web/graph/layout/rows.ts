// Lays out one connected graph whose rows are given. dagre orders each row and chooses every x. The heights are set
// here, so that lines bend only in the gaps between rows and never pass behind a box.
import { Graph, layout } from "@dagrejs/dagre";
import type { Link } from "./ranking";
import type { Point, Size } from "./structure";

export const rowGap = 28;
const boxGap = 22;
const laneGap = 14;
const alignments = ["UL", "UR", "DL", "DR"] as const;
const maxNodesToCompare = 50;

export interface RowNode extends Size {
  readonly row: number;
}

/** Where a line runs between its two boxes. */
export interface Lane {
  /** The bottom of the row that it leaves, and the top of the row that it enters. */
  readonly leaves: number;
  readonly enters: number;
  /** The top and bottom of each row that it passes through, in the order it meets them. */
  readonly points: readonly Point[];
}

export interface RowLayout extends Size {
  /** The top left corner of each node. */
  readonly corners: readonly Point[];
  readonly lanes: readonly Lane[];
}

export function layOutRows(nodes: readonly RowNode[], links: readonly Link[]): RowLayout {
  const rowOf = (node: number) => nodes[node]?.row ?? 0;
  const { centres, passes } = placeBest(nodes, links);

  const heights = new Map<number, number>();
  for (const { row, height } of nodes) heights.set(row, Math.max(height, heights.get(row) ?? 0));
  const extents = new Map<number, { top: number; bottom: number }>();
  const margin = links.some(({ from, to }) => rowOf(to) <= rowOf(from)) ? rowGap / 2 : 0;
  let top = margin;
  for (const [row, height] of [...heights].sort(([a], [b]) => a - b)) {
    extents.set(row, { top, bottom: top + height });
    top += height + rowGap;
  }

  const { left, right } = sidesOf(nodes, { centres, passes });
  const lanes = links.map(({ from, to }, index): Lane => {
    const isBack = rowOf(to) <= rowOf(from);
    const points = (passes[index] ?? []).flatMap((x, step) => {
      const extent = extents.get(isBack ? rowOf(to) + step : rowOf(from) + 1 + step);
      return extent ? [extent.top, extent.bottom].map((y) => ({ x: x - left, y })) : [];
    });
    return {
      leaves: extents.get(rowOf(from))?.bottom ?? 0,
      enters: extents.get(rowOf(to))?.top ?? 0,
      points: isBack ? points.reverse() : points,
    };
  });
  return {
    width: right - left,
    height: top - rowGap + margin,
    corners: nodes.map(({ row, width }, node) => ({
      x: (centres[node] ?? 0) - width / 2 - left,
      y: extents.get(row)?.top ?? 0,
    })),
    lanes,
  };
}

interface Placement {
  /** The x of each node's centre. */
  readonly centres: readonly number[];
  /** For each link its x in every row that it passes, from the top. */
  readonly passes: readonly (readonly number[])[];
}

function sidesOf(nodes: readonly RowNode[], { centres, passes }: Placement): { left: number; right: number } {
  const sides = nodes.flatMap(({ width }, node) => [-width / 2, width / 2].map((half) => (centres[node] ?? 0) + half));
  return { left: Math.min(...sides, ...passes.flat()), right: Math.max(...sides, ...passes.flat()) };
}

/** Aligned to one side, the main path runs straight down. Which side is narrower can only be tried. */
function placeBest(nodes: readonly RowNode[], links: readonly Link[]): Placement {
  const isChain = new Set(nodes.map(({ row }) => row)).size === nodes.length;
  const rowsOf = ({ from, to }: Link) => (nodes[to]?.row ?? 0) - (nodes[from]?.row ?? 0);
  if (isChain && links.every((link) => rowsOf(link) === 1)) return { centres: nodes.map(() => 0), passes: [] };

  const widthOf = (placement: Placement) => {
    const { left, right } = sidesOf(nodes, placement);
    return right - left;
  };
  return alignments
    .slice(0, nodes.length <= maxNodesToCompare ? undefined : 1)
    .map((align) => place(nodes, links, align))
    .reduce((best, other) => (widthOf(other) < widthOf(best) - boxGap ? other : best));
}

function place(nodes: readonly RowNode[], links: readonly Link[], align: (typeof alignments)[number]): Placement {
  const graph = new Graph().setGraph({ nodesep: boxGap, edgesep: laneGap, align });
  for (const [node, { width }] of nodes.entries()) graph.setNode(`${node}`, { width, height: 1 });

  const edges = links.map(({ from, to }, index) => {
    const span = (nodes[to]?.row ?? 0) - (nodes[from]?.row ?? 0);
    const label: { minlen: number; points?: Point[] } = { minlen: span > 0 ? span : 2 - span };
    if (span > 0) {
      graph.setEdge(`${from}`, `${to}`, label);
      return label;
    }
    // A line that leads back up needs a lane beside both of its boxes: from above the one to below the other.
    const [above, below] = [`above ${index}`, `below ${index}`];
    for (const helper of [above, below]) graph.setNode(helper, { width: 1, height: 1 });
    graph.setEdge(above, `${to}`, {}).setEdge(`${from}`, below, {}).setEdge(above, below, label);
    return label;
  });
  layout(graph, { useDynamic: false });

  // Between its ends dagre gives an edge a point in each gap and in each row, by turns.
  const inRows = (points: readonly Point[] = []) => points.slice(1, -1).filter((_, step) => step % 2 === 1);
  return {
    centres: nodes.map((_, node) => graph.node(`${node}`).x),
    passes: edges.map(({ points }) => inRows(points).map(({ x }) => x)),
  };
}
