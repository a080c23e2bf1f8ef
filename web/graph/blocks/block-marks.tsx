// The blocks and the branches of the control-flow graph.
import { useMemo } from "preact/hooks";
import type { BlockBranch, BlockGraph } from "../../../wasm/src/module";
import { count } from "../../design/format";
import { arrowAt } from "../edges";
import type { Rect } from "../layout/structure";
import { fit, fonts, widthOf } from "../text";
import { argumentsOf, codeFonts, farLabelOf, inset, labelOf, lineHeight, nameHeight } from "./structure";
import type { BlockScene, BlockTarget } from "./use-block-scene";

export const dominanceWords = { immediate: "immediate dominator", further: "dominator" };
export type Dominance = keyof typeof dominanceWords;

interface BlockProps {
  target: BlockTarget;
  graph: BlockGraph;
  /** What it is to the selected block. */
  dominance: Dominance | undefined;
  /** These two are set if it is selected, and if a run is in it: the position of the op, or -1. */
  selected: number | undefined;
  running: number | undefined;
  isTabStop: boolean;
}

function describeBranch({ to, when, passed, isBackEdge }: BlockBranch, { blocks }: BlockGraph): string {
  return [
    when && `${when}:`,
    isBackEdge ? "back to" : "to",
    blocks[to]?.name,
    passed.length > 0 && `with ${passed.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function Block({ target, graph, dominance, selected, running, isTabStop }: BlockProps) {
  const { block, index, rect } = target;
  const isRunning = running !== undefined;
  const sign = [
    block.errors > 0 && `✕ ${block.errors}`,
    isRunning && "▶ running",
    dominance && dominanceWords[dominance],
    !block.isReachable && "unreachable",
  ]
    .filter(Boolean)
    .join("  ");
  // Measuring text is the cost of a block, and a change of selection touches only a few.
  const lines = useMemo(
    () => <Lines target={target} selected={selected} running={running} />,
    [target, selected, running],
  );
  const room = rect.width - 2 * inset;
  const name = useMemo(
    () => fit(block.name, codeFonts.name, room - (sign ? widthOf(sign, fonts.small) + inset : 0)),
    [target, sign],
  );
  const ways = useMemo(
    () => graph.branches.filter(({ from }) => from === index).map((branch) => describeBranch(branch, graph)),
    [target],
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      class="graph-mark block"
      transform={`translate(${rect.x} ${rect.y})`}
      role="button"
      tabindex={isTabStop ? 0 : -1}
      aria-current={selected !== undefined || undefined}
      data-target={target.id}
      data-block={block.name}
      data-dominator={dominance}
      data-running={isRunning || undefined}
      data-unreachable={!block.isReachable || undefined}
      data-problem={block.errors > 0 ? "error" : undefined}
    >
      <title>
        {[block.name + argumentsOf(block), count(block.ops, "op"), sign, ...ways].filter(Boolean).join("\n")}
      </title>
      {dominance && <rect class="block-ring" x={-4} y={-4} width={rect.width + 8} height={rect.height + 8} rx={10} />}
      <rect class="graph-face" width={rect.width} height={rect.height} rx={6} />
      <path class="block-rule" d={`M0 ${nameHeight + (block.arguments.length > 0 ? lineHeight : 0)}h${rect.width}`} />
      <text x={inset} y={18} style={{ font: codeFonts.name }}>
        {name}
      </text>
      {sign && (
        <text class="end" x={rect.width - inset} y={17} style={{ font: fonts.small }}>
          {sign}
        </text>
      )}
      {lines}
    </g>
  );
}

/** A type is the first thing to go from a line that is too long. */
function fitLine(text: string, width: number): string {
  const untyped = text.replace(/^(.*) : [^:]*[^:)]$/, "$1");
  return widthOf(text, codeFonts.line) <= width ? text : fit(untyped, codeFonts.line, width);
}

function Lines({ target: { block, rect }, selected, running }: Pick<BlockProps, "target" | "selected" | "running">) {
  const room = rect.width - 2 * inset;
  const top = nameHeight + (block.arguments.length > 0 ? lineHeight : 0) + 4;
  const gapAt = block.lines.findIndex(({ position }, row) => position !== row);
  const style = { font: codeFonts.line };
  return (
    <>
      {block.arguments.length > 0 && (
        <text x={inset} y={nameHeight + 9} style={style}>
          <title>{argumentsOf(block)}</title>
          {fit(argumentsOf(block), codeFonts.line, room)}
        </text>
      )}
      {block.lines.map(({ text, position }, row) => (
        <g
          key={position}
          class="block-line"
          transform={`translate(0 ${top + (row + (position === row ? 0 : 1)) * lineHeight})`}
          data-position={position}
          data-selected={position === selected || undefined}
        >
          <title>{text}</title>
          <rect x={2} width={rect.width - 4} height={lineHeight} />
          {position === running && <path class="block-pointer" d="M2 4l6 4.5l-6 4.5z" />}
          <text x={inset} y={13} style={style}>
            {fitLine(text, room)}
          </text>
        </g>
      ))}
      {gapAt >= 0 && (
        <text class="muted" x={inset} y={top + gapAt * lineHeight + 13} style={{ font: fonts.inferred }}>
          … {count(block.ops - block.lines.length, "more op")}
        </text>
      )}
    </>
  );
}

/** `selected` is the index of a block, whose branches stand out. */
export function Branches({ scene: { graph, drawing, parts }, selected }: { scene: BlockScene; selected?: number }) {
  return (
    <g>
      {graph.branches.map((branch, index) => {
        const { label = -1, lead = -1, line = -1 } = parts[index] ?? {};
        const [toLabel, onward, box] = [drawing.routes[lead], drawing.routes[line], drawing.boxes[label]];
        return (
          <g
            key={index}
            class="graph-edge block-branch"
            data-branch={`${graph.blocks[branch.from]?.name} ${graph.blocks[branch.to]?.name}`}
            data-back={branch.isBackEdge || undefined}
            data-near={branch.from === selected || branch.to === selected || undefined}
          >
            <title>{describeBranch(branch, graph)}</title>
            <path class="graph-line" d={`${toLabel?.path ?? ""}${onward?.path ?? ""}`} />
            {onward && <path class="graph-arrow" d={arrowAt(onward.end)} />}
            {box && <Label box={box} lines={onward ? labelOf(branch) : farLabelOf(branch, graph)} />}
          </g>
        );
      })}
    </g>
  );
}

function Label({ box, lines }: { box: Rect; lines: readonly string[] }) {
  return (
    <g class="block-label" transform={`translate(${box.x} ${box.y})`}>
      <rect width={box.width} height={box.height} rx={10} />
      {lines.map((line, row) => (
        <text key={row} x={box.width / 2} y={row * lineHeight + 15} style={{ font: codeFonts.line }}>
          {fit(line, codeFonts.line, box.width - inset)}
        </text>
      ))}
    </g>
  );
}
