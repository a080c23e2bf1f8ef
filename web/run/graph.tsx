// The graph, with the values of the run on its edges and a ring around the op that it is at.
import { useEffect, useMemo } from "preact/hooks";
import type { RunLabel, RunReport } from "../../wasm/src/module";
import { useQuery } from "../engine/use-query";
import type { OverlayProps } from "../graph/canvas";
import { GraphView } from "../graph/graph-view";
import type { Rect } from "../graph/layout/structure";
import { isFrame, type Scene, type Target, targetOnPath } from "../graph/scene";
import { reveal } from "../graph/state";
import { fit, fonts, widthOf } from "../graph/text";
import { usePathTo } from "../graph/use-selection";
import { isPatient, position, runner } from "./state";

const pillHeight = 16;

export function RunGraph({ report }: { report: RunReport }) {
  return (
    <GraphView
      overlay={(props) => (
        <g class="run-layer">
          <Place {...props} report={report} />
          <Labels scene={props.scene} />
        </g>
      )}
    />
  );
}

function Ring({ rect: { x, y, width, height }, kind }: { rect: Rect; kind: "op" | "failed" | "block" }) {
  const gap = kind === "block" ? 0 : 3;
  return (
    <rect
      class="run-ring"
      data-ring={kind}
      x={x - gap}
      y={y - gap}
      width={width + 2 * gap}
      height={height + 2 * gap}
      rx={9}
    />
  );
}

function Place({ scene, camera, report }: OverlayProps & { report: RunReport }) {
  const { step } = report;
  const path = usePathTo(step?.range.from);
  const blockPath = usePathTo(step && step.block.to > 0 ? step.blockOffset : undefined);
  const op = path && targetOnPath(scene, path.keys);
  const block = blockPath && targetOnPath(scene, blockPath.keys.slice(0, -1));
  const frame = block && isFrame(block.box) ? scene.drawing.boxes[block.index] : undefined;

  useEffect(() => path && reveal(path.keys.slice(0, path.toOpen)), [path]);
  useEffect(() => op && camera.show(op.rect), [op?.id, scene.drawing]);

  return (
    <>
      {frame && <Ring rect={frame} kind="block" />}
      {op && <Ring rect={op.rect} kind={report.position === report.stepCount ? "failed" : "op"} />}
    </>
  );
}

function Labels({ scene }: { scene: Scene }) {
  const targets = useMemo(() => scene.targets.filter(({ mark }) => mark.offset >= 0), [scene]);
  const offsets = targets.map(({ mark }) => mark.offset);
  const { answer } = useQuery("runLabels", [isPatient.value, position.value, offsets], runner);
  // An answer for another scene would put its values on the wrong boxes.
  const labels = useMemo(() => new Map(targets.map(({ id }, at) => [id, answer?.value[at]])), [answer]);
  return (
    <>
      {targets.map((target) => {
        const label = labels.get(target.id);
        return label?.text && <Pill key={target.id} scene={scene} target={target} label={label} />;
      })}
    </>
  );
}

/** It sits where the edges leave its box. A chip has no edge, so it carries its value at its end. */
function Pill({ scene, target: { rect, chip, index }, label }: { scene: Scene; target: Target; label: RunLabel }) {
  const box = chip ? rect : (scene.drawing.boxes[index] ?? rect);
  const text = fit(label.text, fonts.label, chip ? rect.width / 2 : box.width - 24);
  const width = widthOf(text, fonts.label) + 14;
  const x = chip ? box.x + box.width - width / 2 - 6 : box.x + box.width / 2;
  const y = chip ? box.y + box.height / 2 : box.y + box.height + 4;
  return (
    <g class={`run-pill ${label.age}`} transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-pillHeight / 2} width={width} height={pillHeight} rx={pillHeight / 2} />
      <text y={4} style={{ font: fonts.label }}>
        {text}
      </text>
    </g>
  );
}
