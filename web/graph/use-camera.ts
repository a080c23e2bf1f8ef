// When the view moves without being asked to, which is seldom: the user's place in the graph is theirs.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Camera } from "./camera";
import { isFrame, type Scene } from "./scene";

/** These outlive the view, as the camera's position does. */
let shown: Scene | undefined;
let isUntouched = true;

export interface CameraControl {
  /** Moves the camera for the user. */
  readonly move: (action: (camera: Camera) => void) => void;
  /** Keeps a target where it is on the screen through the next change of layout. */
  readonly hold: (id: string) => void;
  /** Frames this scene, and the next, as if they were new. */
  readonly reset: () => void;
}

function frame(camera: Camera, { drawing, targets }: Scene): void {
  const boxes = targets.filter(({ box }) => !isFrame(box)).map(({ rect }) => rect);
  const top = boxes.reduce(
    (highest, rect) => (rect.y < highest.y ? rect : highest),
    boxes[0] ?? { x: 0, y: 0, ...drawing },
  );
  camera.frame(drawing, top);
  isUntouched = true;
}

export function useCamera(
  svg: RefObject<SVGSVGElement | null>,
  content: RefObject<SVGGElement | null>,
  scene: Scene,
): CameraControl {
  const camera = useRef<Camera>(null);
  const held = useRef<string>(null);

  useLayoutEffect(() => {
    if (!svg.current || !content.current) return;
    const created = new Camera(svg.current, content.current, () => {
      isUntouched = false;
    });
    camera.current = created;
    const observer = new ResizeObserver(() => isUntouched && shown && frame(created, shown));
    observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const before = shown;
    shown = scene;
    if (!camera.current || (before?.drawing === scene.drawing && before.generation === scene.generation)) return;
    if (before?.generation === scene.generation) keepPlace(camera.current, before, scene, held.current);
    else frame(camera.current, scene);
    held.current = null;
  }, [scene]);

  return {
    move(action) {
      isUntouched = false;
      if (camera.current) action(camera.current);
    },
    hold(id) {
      isUntouched = false;
      held.current = id;
    },
    reset() {
      if (camera.current) frame(camera.current, scene);
      held.current = "";
    },
  };
}

/** Follows the held target, else leaves the view alone, unless that would leave nothing in it. */
function keepPlace(camera: Camera, before: Scene, after: Scene, held: string | null): void {
  const rectIn = ({ targets }: Scene) => targets.find(({ id }) => id === held)?.rect;
  const [from, to] = [rectIn(before), rectIn(after)];
  if (from && to) return camera.follow(from, to);

  const known = new Set(before.targets.map(({ id }) => id));
  const kept = after.targets.filter(({ id }) => known.has(id)).length;
  const isAnotherGraph =
    2 * kept < Math.min(known.size, after.targets.length) || (isUntouched && 2 * kept < after.targets.length);
  if (held === "" || isAnotherGraph || !after.targets.some(({ rect }) => camera.sees(rect))) frame(camera, after);
}
