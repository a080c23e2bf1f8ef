import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

const toolchain = new URL("../../scripts/lib/toolchain.mjs", import.meta.url);

/** Asks for a tool in a run of its own, which ends with `andThen` if it has to install it. Gives the tool's folder. */
function ask(cache, andThen = "") {
  const program = `import { mkdirSync } from "node:fs";
    import { installOnce } from ${JSON.stringify(toolchain)};
    console.log(installOnce("tool", (folder) => { mkdirSync(folder); ${andThen} }));`;
  const env = { ...process.env, IRPAD_CACHE: cache };
  return spawnSync(process.execPath, ["--input-type=module", "-e", program], { env, encoding: "utf8" }).stdout.trim();
}

test("an installation leaves alone what another run is installing, and clears up only after itself", (t) => {
  const cache = mkdtempSync(join(tmpdir(), "irpad-cache-"));
  t.after(() => rmSync(cache, { recursive: true }));
  mkdirSync(join(cache, "tool"));
  writeFileSync(join(cache, "tool", "header.h"), "");

  ask(cache, "process.exit(1);");
  assert.deepEqual(readdirSync(cache), ["tool"]);
  const folder = ask(cache);
  assert.deepEqual(readdirSync(folder), [".installed"]);
  assert.equal(ask(cache, "process.exit(1);"), folder);
  assert.deepEqual(readdirSync(join(cache, "tool")), ["header.h"]);
});
