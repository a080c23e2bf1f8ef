// Writes the Python wheel of the dist/ that is there to build/wheel.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./lib/shell.mjs";
import { buildWheel } from "./lib/wheel.mjs";

const folder = join(root, "build/wheel");
rmSync(folder, { recursive: true, force: true });
console.log(buildWheel(folder));
