// Lays out one connected graph whose rows are given. dagre orders each row so that few lines cross. Heights are set
// here, so that lines bend only in the gaps between rows and never pass behind a box.
import { Graph, layout } from "@dagrejs/dagre";
import type { Link } from "./ranking";
import { join, Slot, squeeze } from "./squeeze";
import type { Point, Size } from "./structure";

export const rowGap = 26;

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
  const { boxes, passes } = order(nodes, links);
  if (readsBackwards(boxes)) for (const slot of [...boxes, ...passes.flat()]) slot.x = -slot.x;
  for (const [index, { from, to }] of links.entries()) {
    const lane = passes[index] ?? [];
    join(rowOf(to) > rowOf(from) ? [boxes[from] as Slot, ...lane, boxes[to] as Slot] : lane);
  }
  const width = squeeze([...boxes, ...passes.flat()]);

  const heights = new Map<number, number>();
  for (const { row, height } of nodes) heights.set(row, Math.max(height, heights.get(row) ?? 0));
  const extents = new Map<number, { top: number; bottom: number }>();
  const margin = links.some(({ from, to }) => rowOf(to) <= rowOf(from)) ? rowGap / 2 : 0;
  let top = margin;
  for (const [row, height] of [...heights].sort(([a], [b]) => a - b)) {
    extents.set(row, { top, bottom: top + height });
    top += height + rowGap;
  }

  const lanes = links.map(({ from, to }, index): Lane => {
    const isBack = rowOf(to) <= rowOf(from);
    const points = (passes[index] ?? []).flatMap(({ x, row }) => {
      const extent = extents.get(row);
      return extent ? [extent.top, extent.bottom].map((y) => ({ x, y })) : [];
    });
    return {
      leaves: extents.get(rowOf(from))?.bottom ?? 0,
      enters: extents.get(rowOf(to))?.top ?? 0,
      points: isBack ? points.reverse() : points,
    };
  });
  return {
    width,
    height: top - rowGap + margin,
    corners: boxes.map(({ x, row, width }) => ({ x: x - width / 2, y: extents.get(row)?.top ?? 0 })),
    lanes,
  };
}

/** Nodes come in order of operands, and dagre is as likely to put the first on the right. */
function readsBackwards(boxes: readonly Slot[]): boolean {
  const rightwards = boxes.map((box, index) => {
    const next = boxes.find((other, later) => later > index && other.row === box.row);
    return next ? Math.sign(next.x - box.x) : 0;
  });
  return rightwards.reduce((sum, sign) => sum + sign, 0) < 0;
}

/** Each node, and for each link its place in every row that it passes, from the top. Only their order is final. */
function order(nodes: readonly RowNode[], links: readonly Link[]): { boxes: Slot[]; passes: Slot[][] } {
  const rowOf = (node: number) => nodes[node]?.row ?? 0;
  const isChain =
    links.every(({ from, to }) => rowOf(to) === rowOf(from) + 1) &&
    new Set(nodes.map(({ row }) => row)).size === nodes.length;
  if (isChain) return { boxes: nodes.map(({ row, width }) => new Slot(row, width, 0)), passes: [] };

  const graph = new Graph().setGraph({});
  for (const node of nodes.keys()) graph.setNode(`${node}`, { width: 1, height: 1 });
  const edges = links.map(({ from, to }, index) => {
    const span = rowOf(to) - rowOf(from);
    const label: { minlen: number; points?: Point[] } = { minlen: span > 0 ? span : 2 - span };
    if (span > 0) {
      graph.setEdge(`${from}`, `${to}`, label);
      return { label, firstRow: rowOf(from) + 1 };
    }
    // A line that leads back up needs a lane beside both of its boxes: from above the one to below the other.
    const [above, below] = [`above ${index}`, `below ${index}`];
    for (const helper of [above, below]) graph.setNode(helper, { width: 1, height: 1 });
    graph.setEdge(above, `${to}`, {}).setEdge(`${from}`, below, {}).setEdge(above, below, label);
    return { label, firstRow: rowOf(to) };
  });
  layout(graph, { useDynamic: false });

  // Between its ends dagre gives an edge a point in each gap and in each row, by turns.
  const inRows = (points: readonly Point[] = []) => points.slice(1, -1).filter((_, step) => step % 2 === 1);
  return {
    boxes: nodes.map(({ row, width }, node) => new Slot(row, width, graph.node(`${node}`).x)),
    passes: edges.map(({ label, firstRow }) =>
      inRows(label.points).map(({ x }, step) => new Slot(firstRow + step, 0, x)),
    ),
  };
}
