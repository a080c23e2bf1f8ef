import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { configure } from "./cmake.mjs";
import { filesIn, output, root } from "./shell.mjs";
import { lintTools, wasmTools } from "./toolchain.mjs";

/** The bindings compile only for WebAssembly, so they take Emscripten's flags instead of the native build's. */
function bindingFlags() {
  const env = wasmTools();
  const target = output("em++", ["--cflags"], env).trim().split(/\s+/);
  return ["-p", configure("wasm-release", env), ...target.map((flag) => `--extra-arg=${flag}`)];
}

/** Checks every .cpp file and the headers that it includes, and tells whether all are clean. */
export async function clangTidy() {
  const env = lintTools();
  const native = ["-p", configure("native-dev", env)];
  const bindings = bindingFlags();
  const jobs = [
    ...[...filesIn("core", /\.cpp$/), ...filesIn("tests", /\.cpp$/)].map((file) => [...native, file]),
    ...filesIn("wasm", /\.cpp$/).map((file) => [...bindings, file]),
  ];

  // A finding in a header comes back from every file that includes it.
  const findings = new Set();
  async function work() {
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      await promisify(execFile)("clang-tidy", ["--quiet", ...job], { cwd: root, env, maxBuffer: 1 << 26 }).catch(
        (error) => {
          for (const finding of (error.stdout || error.message).split(/^(?=\S+:\d+:\d+: error)/m))
            findings.add(finding);
        },
      );
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  for (const finding of findings) process.stdout.write(finding);
  return findings.size === 0;
}
