// The layout is plain geometry, so it is tested without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "../support/source.mjs";

const { draw } = await importSource("web/graph/layout/draw.ts");

const box = (parent = -1, height = 42) => ({ parent, width: 232, height });
const edge = (from, to) => ({ from, to });
const chain = (length) => Array.from({ length: length - 1 }, (_, index) => edge(index, index + 1));

/** Nested boxes with edges between any two, so with cycles, loops and edges to a group from inside it. */
const structures = fc
  .record({
    boxes: fc.array(fc.tuple(fc.nat(), fc.boolean(), fc.integer({ min: 28, max: 120 })), {
      minLength: 1,
      maxLength: 24,
      size: "max",
    }),
    edges: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 30, size: "max" }),
  })
  .map(({ boxes, edges }) => ({
    boxes: boxes.map(([pick, isNested, height], index) =>
      box(isNested && index > 0 ? pick % Math.min(index, 5) : -1, height),
    ),
    edges: edges.map(([from, to]) => edge(from % boxes.length, to % boxes.length)),
  }));

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (outer, inner) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

/** The vertical stretches of a path, as thin rectangles that stop short of their ends. */
function stretchesOf(path) {
  let [x, y] = [0, 0];
  return [...path.matchAll(/([MVC])([^MVC]+)/g)].flatMap(([, command, text]) => {
    const numbers = text.split(" ").map(Number);
    assert.ok(numbers.every(Number.isFinite), path);
    const start = y;
    [x, y] = command === "V" ? [x, numbers[0]] : numbers.slice(-2);
    return command === "V" ? [{ x, width: 0.1, y: Math.min(start, y) + 1, height: Math.abs(y - start) - 2 }] : [];
  });
}

test("boxes stay in their groups and apart, and no line runs behind one", () => {
  const check = (structure) => {
    const { boxes, routes, width, height } = draw(structure);
    const parents = structure.boxes.map(({ parent }) => parent);
    for (const [index, rect] of boxes.entries()) {
      assert.ok(holds(boxes[parents[index]] ?? { x: 0, y: 0, width, height }, rect), `box ${index} is outside`);
      const siblings = boxes.filter((_, other) => other < index && parents[other] === parents[index]);
      assert.ok(!siblings.some((sibling) => overlap(sibling, rect)), `box ${index} overlaps`);
    }
    const leaves = boxes.filter((_, index) => !parents.includes(index));
    for (const stretch of routes.flatMap((route) => (route ? stretchesOf(route.path) : []))) {
      assert.ok(!leaves.some((leaf) => overlap(leaf, stretch)), `a line runs behind a box at ${stretch.x}`);
    }
  };
  fc.assert(fc.property(structures, check), { seed: 1, numRuns: 80 });
});

test("a chain runs straight down", () => {
  const { boxes } = draw({ boxes: [box(), box(), box()], edges: chain(3) });
  assert.equal(new Set(boxes.map(({ x }) => x)).size, 1);
  assert.ok(boxes[0].y < boxes[1].y && boxes[1].y < boxes[2].y);
});

test("a line goes through the frames of open groups to the box itself", () => {
  const { boxes, routes } = draw({ boxes: [box(), box(0), box(), box(2), box(3)], edges: [edge(1, 4)] });
  assert.ok(routes[0].reachesFrom && routes[0].reachesTo);
  assert.equal(routes[0].end.y, boxes[4].y);
});

test("a very long edge is left to stubs", () => {
  const { routes } = draw({ boxes: Array(40).fill(box()), edges: [edge(0, 39), edge(0, 5), ...chain(40)] });
  assert.equal(routes[0], undefined);
  assert.ok(routes.slice(1).every(Boolean));
});

test("a value with many uses keeps a few lines, and its users do not form one long row", () => {
  const edges = Array.from({ length: 150 }, (_, index) => edge(0, index + 1));
  const { routes, width, height } = draw({ boxes: Array(151).fill(box()), edges });
  assert.equal(routes.filter(Boolean).length, 2);
  assert.ok(width < 2 * height);
});

test("a path with an input at every step stays two boxes wide", () => {
  const inputs = Array.from({ length: 19 }, (_, index) => edge(20 + index, index + 1));
  const { boxes, width } = draw({ boxes: Array(39).fill(box()), edges: [...chain(20), ...inputs] });
  assert.ok(width < 2.5 * 232);
  assert.equal(new Set(boxes.slice(1, 19).map(({ x }) => x)).size, 1);
});

test("the first operand is on the left", () => {
  const { boxes } = draw({ boxes: Array(4).fill(box()), edges: [edge(0, 2), edge(1, 2), edge(2, 3)] });
  assert.ok(boxes[0].x < boxes[1].x);
});
