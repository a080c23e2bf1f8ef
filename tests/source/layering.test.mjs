import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { filesIn, root } from "../../scripts/lib/shell.mjs";

/** A folder of core/ may include itself and those before it. */
const LAYERS =
  "support ir builtin semantics source ops formats dialects analysis passes interpreter document ide views lessons".split(
    " ",
  );
/** These are slow to compile, large in WebAssembly, or tie the core to one platform. */
const BARRED = /^(iostream|sstream|fstream|regex|format|ranges|emscripten.*)$/;

const sources = filesIn("core", /\.(h|cpp|inc)$/);
const includes = sources.flatMap((path) =>
  [...readFileSync(join(root, path), "utf8").matchAll(/^#include ([<"])(.+?)[>"]/gm)].map(([, quote, header]) => ({
    path,
    layer: path.split("/")[1],
    header,
    isOurs: quote === '"',
  })),
);

function assertNone(isWrong) {
  const wrong = includes.filter(isWrong).map(({ path, header }) => `${path} includes ${header}`);
  assert.deepEqual(wrong, []);
}

test("every folder of the core is a layer", () => {
  assert.ok(includes.length > 0);
  const strays = sources.filter((path) => !LAYERS.includes(path.split("/")[1]));
  assert.deepEqual(strays, []);
});

test("a layer includes only itself and the layers it stands on, by their path from core/", () => {
  assertNone(({ layer, header, isOurs }) => {
    return isOurs && !LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(header.split("/")[0]);
  });
});

test("analyses, passes and the interpreter see dialects only through interfaces", () => {
  assertNone(
    ({ layer, header }) => ["analysis", "passes", "interpreter"].includes(layer) && header.startsWith("dialects/"),
  );
});

test("the core includes no barred system header", () => {
  assertNone(({ header, isOurs }) => !isOurs && BARRED.test(header));
});
