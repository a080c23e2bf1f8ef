// Sizes the blocks and the labels of their branches, and puts them in rows. A label is a box too, so it covers nothing.
import type { BlockBox, BlockBranch, BlockGraph } from "../../../wasm/src/module";
import { listsOf } from "../layout/ranking";
import type { Structure } from "../layout/structure";
import { widthOf } from "../text";

const code = getComputedStyle(document.documentElement).getPropertyValue("--font-code");
export const codeFonts = { name: `600 13px ${code}`, line: `400 12px ${code}` };

export const lineHeight = 17;
export const nameHeight = 26;
export const inset = 10;
const blockWidths = { least: 208, most: 368, step: 32 };
const maxLabelWidth = 220;
/** The rows that lines may pass through in all, which is what layout takes time with. */
const maxPasses = 20_000;

/** What a branch's label says, a line each. */
export function labelOf({ when, passed, isBackEdge }: BlockBranch): string[] {
  const head = [when, isBackEdge && "↺ back"].filter(Boolean).join(" ");
  return head ? [head, ...passed] : passed;
}

export const argumentsOf = (block: BlockBox): string =>
  block.arguments.length > 0 ? `(${block.arguments.join(", ")})` : "";

/** Its arguments, its ops, and one for those that are left out. */
const rowsIn = (block: BlockBox) =>
  (argumentsOf(block) ? 1 : 0) + block.lines.length + (block.ops > block.lines.length ? 1 : 0);

const widest = (lines: readonly string[]) => Math.max(0, ...lines.map((line) => widthOf(line, codeFonts.line)));

function sizeOf(block: BlockBox) {
  const { least, most, step } = blockWidths;
  const wanted = widest([argumentsOf(block), ...block.lines.map(({ text }) => text)]) + 2 * inset;
  const width = Math.min(most, least + Math.max(0, Math.ceil((wanted - least) / step)) * step);
  return { width, height: nameHeight + rowsIn(block) * lineHeight + 8 };
}

/** Each block before those that it leads to, but for the branches that close a circle. A first successor comes first. */
function inFlowOrder(successors: readonly (readonly number[])[]): number[] {
  const finished: number[] = [];
  const seen = new Set<number>();
  const visit = (block: number): void => {
    if (seen.has(block)) return;
    seen.add(block);
    successors[block]?.toReversed().forEach(visit);
    finished.push(block);
  };
  for (const block of successors.keys()) visit(block);
  return finished.reverse();
}

/** A block lies below those that lead to it, and what follows a loop lies below the whole loop, as in the text. */
function levelsOf({ blocks, branches }: BlockGraph): number[] {
  const [successors, predecessors] = [listsOf<number>(blocks.length), listsOf<number>(blocks.length)];
  for (const { from, to } of branches) {
    successors[from]?.push(to);
    predecessors[to]?.push(from);
  }
  const latches = listsOf<number>(blocks.length);
  for (const { from, to, isBackEdge } of branches) if (isBackEdge) latches[to]?.push(from);
  // Only the blocks that come earlier in this order have a level yet.
  const levels: number[] = [];
  for (const block of inFlowOrder(successors)) {
    const above = predecessors[block]?.flatMap((from) => [from, ...(latches[from] ?? [])]) ?? [];
    levels[block] = above.reduce((lowest, other) => Math.max(lowest, levels[other] ?? -1), -1) + 1;
  }
  return levels;
}

/** Where a branch is in a structure. */
export interface BranchParts {
  /** The box of its label, if it has one. */
  readonly label: number | undefined;
  /** The edge to its label, if any, and the one to its destination, unless that is too far for a line. */
  readonly lead: number | undefined;
  readonly line: number | undefined;
}

/** The first boxes are the blocks. */
export function structureOf(graph: BlockGraph): { structure: Structure; parts: BranchParts[] } {
  const levels = levelsOf(graph);
  const rowOf = (block: number) => 2 * (levels[block] ?? 0);
  const boxes = graph.blocks.map((block) => ({ parent: -1, ...sizeOf(block) }));
  const rows = graph.blocks.map((_, block) => rowOf(block));
  const edges: { from: number; to: number }[] = [];

  const spanOf = ({ from, to }: BlockBranch) => Math.abs(rowOf(to) - rowOf(from));
  let passes = 0;
  const drawn = new Set(
    graph.branches
      .toSorted((a, b) => spanOf(a) - spanOf(b))
      .filter((branch) => {
        passes += spanOf(branch);
        return passes <= maxPasses;
      }),
  );

  const parts = graph.branches.map((branch): BranchParts => {
    const lines = drawn.has(branch) ? labelOf(branch) : farLabelOf(branch, graph);
    let [label, lead]: (number | undefined)[] = [];
    if (lines.length > 0) {
      const width = Math.min(maxLabelWidth, Math.ceil(widest(lines) / 8) * 8 + 2 * inset);
      label = boxes.push({ parent: -1, width, height: lines.length * lineHeight + 4 }) - 1;
      rows.push(rowOf(branch.from) + 1);
      lead = edges.push({ from: branch.from, to: label }) - 1;
    }
    const line = drawn.has(branch) ? edges.push({ from: label ?? branch.from, to: branch.to }) - 1 : undefined;
    return { label, lead, line };
  });
  return { structure: { boxes, edges, rows }, parts };
}

/** The label of a branch that has no line names its destination. */
export const farLabelOf = (branch: BlockBranch, { blocks }: BlockGraph): string[] => [
  ...labelOf(branch),
  `to ${blocks[branch.to]?.name}`,
];
