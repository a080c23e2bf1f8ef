import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BlockGraph, BlockPlace } from "../../../wasm/src/module";
import { offsetNow } from "../../editor/editor";
import { select } from "../../state/actions";
import { selection } from "../../state/store";
import { Stage } from "../stage";
import { ExportMenu } from "../tools";
import { useCamera, Viewpoint } from "../use-camera";
import { Block, Branches, type Dominance, dominanceWords } from "./block-marks";
import type { BlockScene, BlockTarget } from "./use-block-scene";

export const origin = "blocks";

const titleOf = ({ graph }: BlockScene) => graph.regions[graph.region];

const viewpoint = new Viewpoint<BlockScene>(
  ({ targets }) => targets[0],
  (before, after) => titleOf(before) !== titleOf(after) || Math.abs(before.targets.length - after.targets.length) > 2,
);

function dominatorsOf({ blocks }: BlockGraph, block: number | undefined): Map<number, Dominance> {
  const found = new Map<number, Dominance>();
  for (let above = blocks[block ?? -1]?.dominator ?? -1; above >= 0; above = blocks[above]?.dominator ?? -1) {
    found.set(above, found.size === 0 ? "immediate" : "further");
  }
  return found;
}

interface Props {
  scene: BlockScene;
  selected: BlockPlace | undefined;
  running: BlockPlace | undefined;
}

export function BlockCanvas({ scene, selected: atCursor, running }: Props) {
  const { graph, targets } = scene;
  const svg = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const camera = useCamera(svg, content, scene, viewpoint);
  const [focusedId, setFocusedId] = useState<string>();
  // A pass makes several blocks of one op, so the cursor alone cannot tell which of them was picked.
  const [picked, setPicked] = useState<{ graph: BlockGraph; block: number; position: number }>();
  const isOwn = selection.value?.origin === origin;
  const place = isOwn && picked?.graph === graph ? picked : atCursor;
  const selected = targets[place?.block ?? -1];
  const tabStop = targets.find(({ id }) => id === focusedId) ?? selected ?? targets[0];
  const dominators = useMemo(() => dominatorsOf(graph, selected?.index), [graph, selected]);

  camera.watch(selected?.rect);
  useEffect(() => {
    if (selected && !isOwn) camera.show(selected.rect);
  }, [selected?.id, graph.region]);
  useEffect(() => {
    const target = targets[running?.block ?? -1];
    if (target) camera.show(target.rect);
  }, [running?.block, graph.region]);

  /** `position` is that of one of its ops, or -1. */
  function activate({ block, index }: BlockTarget, position = -1): void {
    const line = block.lines.find((candidate) => candidate.position === position);
    const offset = offsetNow((line ?? block).offset, scene.revision);
    if (offset === undefined) return;
    setPicked({ graph, block: index, position });
    select(offset, origin);
  }

  const branches = useMemo(() => <Branches scene={scene} selected={selected?.index} />, [scene, selected]);
  return (
    <>
      <Stage
        svg={svg}
        content={content}
        camera={camera}
        drawing={scene.drawing}
        targets={targets}
        label="Control-flow graph. Arrow keys move, Enter selects, Backspace goes to the immediate dominator"
        keysFor={(target, focus) => ({
          Enter: () => activate(target),
          " ": () => activate(target),
          Backspace: () => focus(targets[target.block.dominator]),
        })}
        onClick={(target, event) => {
          const position = (event.target as Element).closest("[data-position]")?.getAttribute("data-position");
          // The first of two clicks may have opened the inspector, and so put another block under the pointer.
          if (event.detail < 2) activate(target, Number(position ?? -1));
        }}
        onFocus={setFocusedId}
        tools={
          <div class="graph-buttons">
            <ExportMenu />
          </div>
        }
      >
        {branches}
        {targets.map((target) => (
          <Block
            key={target.id}
            target={target}
            graph={graph}
            dominance={dominators.get(target.index)}
            selected={target === selected ? place?.position : undefined}
            running={target.index === running?.block ? running.position : undefined}
            isTabStop={target === tabStop}
          />
        ))}
      </Stage>
      <BlockLegend graph={graph} selected={selected} />
    </>
  );
}

function BlockLegend({ graph, selected }: { graph: BlockGraph; selected: BlockTarget | undefined }) {
  const { name, isReachable, dominator = -1 } = selected?.block ?? {};
  return (
    <ul class="graph-legend" aria-label="Legend">
      <li class="graph-key" aria-live="polite">
        {dominator >= 0 && (
          <svg class="graph-sample block-sample" viewBox="0 0 20 12" aria-hidden="true">
            <rect x="1" y="1" width="18" height="10" rx="2" />
          </svg>
        )}
        {!selected
          ? "Select a block to see its dominators"
          : !isReachable
            ? `No branch from the entry reaches ${name}`
            : dominator < 0
              ? "The entry dominates every block"
              : `${dominanceWords.further}: on every way to ${name}`}
      </li>
      {graph.branches.some(({ isBackEdge }) => isBackEdge) && (
        <li class="graph-key" title="A branch to a block that dominates it closes a loop">
          <svg class="graph-sample back" viewBox="0 0 20 8" aria-hidden="true">
            <path d="M0 4h20" />
          </svg>
          ↺ back edge
        </li>
      )}
    </ul>
  );
}
