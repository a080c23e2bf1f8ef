import { centreOf } from "./camera";
import type { Point, Rect } from "./layout/structure";
import { headerHeight } from "./scene";
import type { Spot } from "./use-camera";

export const directions: Readonly<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** The nearest target in a direction, preferring one that is straight ahead. */
export function neighbour<T extends Spot>(targets: readonly T[], from: T, direction: Point): T | undefined {
  // A box is met at its head, so that its chips come after it.
  const headOf = ({ rect }: T): Rect => ({ ...rect, height: Math.min(rect.height, headerHeight) });
  const start = headOf(from);
  let best: { target: T; cost: number } | undefined;
  for (const target of targets) {
    const head = headOf(target);
    const apartAcross = Math.max(0, head.x - start.x - start.width, start.x - head.x - head.width);
    const [across, down] = [centreOf(head).x - centreOf(start).x, head.y - start.y];
    const ahead = direction.y === 0 ? Math.sign(across) * direction.x * apartAcross : down * direction.y;
    const aside = direction.y === 0 ? Math.abs(down) : apartAcross + Math.abs(across) / 100;
    const cost = ahead + 3 * aside;
    if (ahead > 0 && (!best || cost < best.cost)) best = { target, cost };
  }
  return best?.target;
}
