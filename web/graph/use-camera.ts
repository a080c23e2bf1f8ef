// When the view moves without being asked to, which is seldom: the user's place in the graph is theirs.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { typeScale } from "../state/mode";
import { Camera } from "./camera";
import type { Rect } from "./layout/structure";
import { isFrame, type Scene, type Target } from "./scene";

/** These outlive the view, as the camera's position does. */
let shown: Scene | undefined;
let isUntouched = true;
let framedForType = typeScale.peek();

export interface CameraControl {
  /** Moves the camera for the user. */
  readonly move: (action: (camera: Camera) => void) => void;
  /** Brings `rect` into view. If it is there already, the camera still counts as untouched. */
  readonly show: (rect: Rect) => void;
  /** Keeps a target where it is on the screen through the next change of layout. */
  readonly hold: (id: string) => void;
  /** If `rect` is in view when the pane is resized, it stays in view. */
  readonly watch: (rect: Rect | undefined) => void;
  /** Frames this scene, and the next, as if they were new. */
  readonly reset: () => void;
}

/** Reading starts at the first box that a line leaves, which is usually the input of the main function. */
function frame(camera: Camera, { view, drawing, targets }: Scene): void {
  const feeding = new Set(view.edges.flatMap(({ from }, edge) => (drawing.routes[edge] ? [from] : [])));
  const start = targets.find(({ box, index }) => feeding.has(index) && !isFrame(box)) ?? targets[0];
  if (start) camera.frame(drawing, start.rect);
  isUntouched = true;
  framedForType = typeScale.peek();
}

export function useCamera(
  svg: RefObject<SVGSVGElement | null>,
  content: RefObject<SVGGElement | null>,
  scene: Scene,
): CameraControl {
  const camera = useRef<Camera>(null);
  const held = useRef<string>(null);
  const isReset = useRef(false);
  const watched = useRef<Rect | undefined>(undefined);

  useLayoutEffect(() => {
    if (!svg.current || !content.current) return;
    const created = new Camera(svg.current, content.current, () => {
      isUntouched = false;
    });
    camera.current = created;
    let size = svg.current.getBoundingClientRect();
    const observer = new ResizeObserver(([entry]) => {
      const before = size;
      size = entry?.contentRect ?? size;
      const wanted = watched.current && created.sees(watched.current, before) ? watched.current : undefined;
      // Type of another size, as for a projector, calls for a graph of another size.
      if (shown && (isUntouched || framedForType !== typeScale.peek())) frame(created, shown);
      else created.panBy((size.width - before.width) / 2, (size.height - before.height) / 2);
      if (wanted && size.width > 0) created.show(wanted);
    });
    observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const [before, heldId, wasReset] = [shown, held.current, isReset.current];
    [shown, held.current, isReset.current] = [scene, null, false];
    if (!camera.current) return;
    const [from, to] = [before, scene].map((it) => it?.targets.find(({ id }) => id === heldId)?.rect);
    if (from && to) camera.current.follow(from, to);
    else if (wasReset || !before || isLost(camera.current, before, scene)) frame(camera.current, scene);
  }, [scene]);

  return {
    move(action) {
      isUntouched = false;
      if (camera.current) action(camera.current);
    },
    show(rect) {
      if (camera.current?.show(rect)) isUntouched = false;
    },
    hold(id) {
      isUntouched = false;
      held.current = id;
    },
    watch(rect) {
      watched.current = rect;
    },
    reset() {
      if (camera.current) frame(camera.current, scene);
      isReset.current = true;
    },
  };
}

/** True if the user's place is gone: the graph is mostly another, or none of it would be in view. */
function isLost(camera: Camera, before: Scene, after: Scene): boolean {
  if (before.generation !== after.generation) return true;
  if (before.drawing === after.drawing) return false;
  if (before.view.isNeighbourhood || after.view.isNeighbourhood) return true;
  if (!after.targets.some(({ rect }) => camera.sees(rect))) return true;
  // Renaming a function changes every id in it, but not what the boxes say.
  const labelOf = ({ mark }: Target) => `${mark.title} ${mark.detail}`;
  const known = new Set(before.targets.map(labelOf));
  const kept = after.targets.filter((target) => known.has(labelOf(target))).length;
  return 2 * kept < Math.min(after.targets.length, isUntouched ? Infinity : before.targets.length);
}
