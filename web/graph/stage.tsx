import type { ComponentChildren, RefObject } from "preact";
import { IconButton } from "../design/icon";
import type { Size } from "./layout/structure";
import { directions, neighbour } from "./navigation";
import type { CameraControl, Spot } from "./use-camera";

const zoomStep = 1.3;
const panStep = 80;

interface Props<T extends Spot> {
  svg: RefObject<SVGSVGElement | null>;
  content: RefObject<SVGGElement | null>;
  camera: CameraControl;
  drawing: Size;
  /** Each is drawn with its id in `data-target`. */
  targets: readonly T[];
  /** What it is, and what the keys of `keysFor` do. */
  label: string;
  keysFor: (target: T, focus: (other: T | undefined) => void) => Record<string, () => void>;
  onClick: (target: T, event: MouseEvent) => void;
  onFocus: (id: string | undefined) => void;
  /** The first buttons of the rail, and its last. */
  tools: ComponentChildren;
  lastButton?: ComponentChildren;
  children: ComponentChildren;
}

/** A drawing that can be panned, zoomed and walked through by keyboard, with a rail of buttons beside it. */
export function Stage<T extends Spot>(props: Props<T>) {
  const { svg, content, camera, targets } = props;

  const targetOf = ({ target }: Event) => {
    const id = (target as Element).closest("[data-target]")?.getAttribute("data-target");
    return targets.find((candidate) => candidate.id === id);
  };

  function focus(target: T | undefined): void {
    if (!target) return;
    svg.current?.querySelector<SVGElement>(`[data-target="${target.id}"]`)?.focus({ preventScroll: true });
  }

  function onFocusIn(event: FocusEvent): void {
    const target = targetOf(event);
    props.onFocus(target?.id);
    if (target && (event.target as Element).matches(":focus-visible")) camera.show(target.rect);
  }

  function onClick(event: MouseEvent): void {
    const target = targetOf(event);
    if (target) props.onClick(target, event);
  }

  const zoomIn = () => camera.move((it) => it.zoomBy(zoomStep));
  const zoomOut = () => camera.move((it) => it.zoomBy(1 / zoomStep));
  const fit = () => camera.move((it) => it.fit(props.drawing));

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const target = targetOf(event);
    const direction = directions[event.key];
    if (direction && (event.shiftKey || !target)) {
      return () => camera.move((it) => it.panBy(-direction.x * panStep, -direction.y * panStep));
    }
    const onView: Record<string, () => void> = { "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit };
    if (!target) return onView[event.key];
    if (direction) return () => focus(neighbour(targets, target, direction));
    return props.keysFor(target, focus)[event.key] ?? onView[event.key];
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <div class="graph-stage">
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold SVG. */}
      <svg
        ref={svg}
        class="graph-canvas"
        role="group"
        aria-label={`${props.label}, plus and minus zoom, 0 fits.`}
        tabindex={-1}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
      >
        <g ref={content}>{props.children}</g>
      </svg>
      <div class="graph-rail">
        {props.tools}
        <div class="graph-buttons">
          <IconButton icon="plus" label="Zoom in" onClick={zoomIn} />
          <IconButton icon="minus" label="Zoom out" onClick={zoomOut} />
          <IconButton icon="fit" label="Fit the graph" onClick={fit} />
          {props.lastButton}
        </div>
      </div>
    </div>
  );
}
