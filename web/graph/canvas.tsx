import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../design/icon";
import { offsetNow } from "../editor/editor";
import { select } from "../state/actions";
import { Edges, Stubs } from "./edges";
import type { Rect } from "./layout/structure";
import { colorOf, Mark } from "./marks";
import { directions, neighbour } from "./navigation";
import { isFrame, type Scene, type Target } from "./scene";
import { keepRevealed, setOpen, showOverview } from "./state";
import { Tools } from "./tools";
import { type CameraControl, useCamera } from "./use-camera";
import { origin, useSelection } from "./use-selection";
import { tellsOfValues, ValueOverlay, ValueUnderlay } from "./value-layers";

const zoomStep = 1.3;
const panStep = 80;

export interface OverlayProps {
  scene: Scene;
  camera: CameraControl;
}

/** What another view draws over the graph. */
export type Overlay = (props: OverlayProps) => ComponentChildren;

/** With `spotlight`, what has nothing of that shade is dimmed. */
export function Canvas({ scene, spotlight, overlay }: { scene: Scene; spotlight?: number; overlay?: Overlay }) {
  const { view, drawing, targets } = scene;
  const svg = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const camera = useCamera(svg, content, scene);
  const selected = useSelection(scene, camera);
  const [focusedId, setFocusedId] = useState<string>();
  const tabStop = targets.find(({ id }) => id === focusedId) ?? selected ?? targets[0];

  const targetOf = ({ target }: Event) => {
    const id = (target as Element).closest("[data-target]")?.getAttribute("data-target");
    return targets.find((candidate) => candidate.id === id);
  };

  function toggle({ box }: Target): void {
    if (!box.canOpen) return;
    camera.hold(`${box.mark.key}`);
    setOpen(box.mark.key, !box.isOpen);
  }

  /** A group that is no op has nothing to select, and one that is closed is wanted open. */
  function activate(target: Target): void {
    const { mark, box } = target;
    if (box.kind === "group" && (mark.offset < 0 || !box.isOpen)) toggle(target);
    const offset = mark.offset < 0 ? undefined : offsetNow(mark.offset, scene.revision);
    if (offset === undefined) return;
    keepRevealed();
    select(offset, origin);
  }

  function focus(target: Target | undefined): void {
    if (!target) return;
    svg.current?.querySelector<SVGElement>(`[data-target="${target.id}"]`)?.focus({ preventScroll: true });
  }

  function onFocusIn(event: FocusEvent): void {
    const target = targetOf(event);
    setFocusedId(target?.id);
    if (target && (event.target as Element).matches(":focus-visible")) camera.show(target.rect);
  }

  function onClick(event: MouseEvent): void {
    const target = targetOf(event);
    if (!target) return;
    if ((event.target as Element).closest("[data-toggle]")) toggle(target);
    // The first of two clicks may have opened the inspector, and so put another box under the pointer.
    else if (event.detail < 2) activate(target);
  }

  const zoomIn = () => camera.move((it) => it.zoomBy(zoomStep));
  const zoomOut = () => camera.move((it) => it.zoomBy(1 / zoomStep));
  const fit = () => camera.move((it) => it.fit(drawing));

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const target = targetOf(event);
    const direction = directions[event.key];
    if (direction && (event.shiftKey || !target)) {
      return () => camera.move((it) => it.panBy(-direction.x * panStep, -direction.y * panStep));
    }
    const onView: Record<string, () => void> = { "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit };
    if (!target) return onView[event.key];
    if (direction) return () => focus(neighbour(targets, target, direction));
    const onTarget: Record<string, () => void> = {
      Enter: () => activate(target),
      " ": () => (target.box.canOpen && !target.chip ? toggle : activate)(target),
      Backspace: () => focus(targets.find(({ index }) => index === target.box.parent)),
    };
    return onTarget[event.key] ?? onView[event.key];
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (action) event.preventDefault();
    action?.();
  }

  const isDimmed = ({ mark }: Target) =>
    spotlight !== undefined && mark.shade !== spotlight && !mark.shares.some(({ shade }) => shade === spotlight);
  const hasValueLayers = tellsOfValues(view);
  const frames = useMemo(() => <Frames scene={scene} />, [scene]);
  // Each keystroke moves the selection, but seldom to another box.
  const layers = useMemo(
    () => (
      <>
        {hasValueLayers && <ValueUnderlay scene={scene} />}
        <Edges scene={scene} selected={selected?.index} />
        {targets.map((target) => (
          <Mark
            key={target.id}
            target={target}
            shades={view.shades}
            isSelected={target.mark.key === selected?.mark.key}
            isTabStop={target === tabStop}
            isDimmed={isDimmed(target)}
          />
        ))}
        <Stubs scene={scene} selected={selected?.index} />
        {hasValueLayers && <ValueOverlay scene={scene} isDimmed={isDimmed} />}
      </>
    ),
    [scene, selected, tabStop, spotlight],
  );

  return (
    <div class="graph-stage">
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold SVG. */}
      <svg
        ref={svg}
        class="graph-canvas"
        role="group"
        aria-label="Graph. Arrow keys move, Enter selects, Space opens or closes, plus and minus zoom, 0 fits."
        tabindex={-1}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
      >
        <g ref={content}>
          {frames}
          {layers}
          {overlay?.({ scene, camera })}
        </g>
      </svg>
      <div class="graph-rail">
        <Tools />
        <div class="graph-buttons">
          <IconButton icon="plus" label="Zoom in" onClick={zoomIn} />
          <IconButton icon="minus" label="Zoom out" onClick={zoomOut} />
          <IconButton icon="fit" label="Fit the graph" onClick={fit} />
          <IconButton
            icon="overview"
            label="Back to the overview"
            onClick={() => {
              camera.reset();
              showOverview();
            }}
          />
        </div>
      </div>
    </div>
  );
}

function Frames({ scene: { view, drawing } }: { scene: Scene }) {
  return (
    <g>
      {view.boxes.map((box, index) => {
        if (!isFrame(box)) return null;
        const { x, y, width, height } = drawing.boxes[index] as Rect;
        const style = { "--shade": colorOf(view.shades, box.mark.device ? box.mark.shade : -1) };
        return (
          <rect key={box.mark.key} class="graph-frame" x={x} y={y} width={width} height={height} rx={9} style={style} />
        );
      })}
    </g>
  );
}
