import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { expectedOutcomes, HEAP_CAP_BYTES, TIME_CAP_MS } from "../support/limit-cases.mjs";

/** Runs a module's text in a process of its own, which can be capped and killed, and gives what it prints as JSON. */
function capped(program, flags = []) {
  const args = ["--max-old-space-size=400", ...flags, "--input-type=module", "-e", program];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: import.meta.dirname,
    timeout: TIME_CAP_MS,
  });
  assert.equal(status, 0, String(stderr));
  return JSON.parse(stdout);
}

test("text past a limit is refused by its name, and large text below it works", () => {
  const { results, heap } = capped(`
    import { engineWithHeap } from "../support/heap.mjs";
    import { outcomes } from "../support/limit-cases.mjs";
    const { engine, heapBytes } = await engineWithHeap();
    console.log(JSON.stringify({ results: outcomes(engine), heap: heapBytes() }));`);
  assert.deepEqual(results, expectedOutcomes);
  assert.ok(heap < HEAP_CAP_BYTES, `the heap grew to ${heap} bytes`);
});

test("an engine that runs out of memory says so, and a new one works", () => {
  const program = `
    import { createEngine } from "../../dist/index.js";
    const open = async (count) => (await createEngine()).open("demo.op\\n".repeat(count)).operations().length;
    console.log(JSON.stringify([await open(2e6).catch(String), await open(2)]));`;
  const [failure, operations] = capped(program, ["--wasm-max-mem-pages=1024"]);
  assert.match(failure, /^RangeError: out of memory/);
  assert.equal(operations, 3);
});

test("a link that inflates to gigabytes is refused", () => {
  const { fault, kilobytes } = capped(`
    import { linkBomb } from "../support/link-bomb.mjs";
    import { importSource } from "../support/source.mjs";
    const { decodeLink } = await importSource("wasm/src/link.ts");
    const { fault } = await decodeLink(linkBomb(8)).catch((error) => error);
    console.log(JSON.stringify({ fault, kilobytes: process.resourceUsage().maxRSS }));`);
  assert.equal(fault, "too-large");
  assert.ok(kilobytes < 600_000, `the process grew to ${kilobytes} KB`);
});
