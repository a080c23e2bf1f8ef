import { useEffect, useRef } from "preact/hooks";
import type { GraphPath } from "../../wasm/src/module";
import { useQuery } from "../engine/use-query";
import { selection } from "../state/store";
import { type Scene, type Target, targetOnPath } from "./scene";
import { graphOptions, reveal } from "./state";
import type { CameraControl } from "./use-camera";

export const origin = "graph";

/** The selection that the graph last moved to, so that coming back to the view does not move it again. */
let followed: string | undefined;

/** The way through the graph's groups to what is written at `offset`. */
export function usePathTo(offset: number | undefined): GraphPath | undefined {
  const { mode, grouping, scenario } = graphOptions.value;
  const outline = { mode, grouping, colorBy: "", opened: [], closed: [], depth: 0, middle: 0, scenario };
  return useQuery("graphPathTo", offset === undefined ? undefined : [outline, offset]).answer?.value;
}

/** What shows of the selection. When another view moves it, the way to it opens and the camera goes there. */
export function useSelection(scene: Scene, camera: CameraControl): Target | undefined {
  const current = selection.value;
  const { grouping } = graphOptions.value;
  const path = usePathTo(current?.offset);
  const target = path && targetOnPath(scene, path.keys);
  const isAwaited = useRef(false);
  // Which boxes there are depends on these, and after a change the selection has to be found again.
  const around = scene.view.isNeighbourhood && scene.view.boxes.map(({ mark }) => mark.key).join();
  const arrangement = `${grouping} ${around}`;
  const lastArrangement = useRef(arrangement);

  useEffect(() => {
    const place = path && `${scene.generation} ${path.keys} ${around}`;
    if (place === followed) return;
    followed = place;
    isAwaited.current = current?.origin !== origin || arrangement !== lastArrangement.current;
    lastArrangement.current = arrangement;
    if (isAwaited.current && path?.keys.length) reveal(path.keys.slice(0, path.toOpen));
  }, [path, around]);

  useEffect(() => {
    // An op that lists too many chips to show the one is as near as it gets.
    const hasArrived = target && (target.mark.key === path?.keys.at(-1) || target.box.isOpen);
    if (!isAwaited.current || !hasArrived) return;
    isAwaited.current = false;
    camera.show(target.rect);
  }, [path, scene]);

  camera.watch(target?.rect);
  return target;
}
