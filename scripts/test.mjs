// Builds what the tests need and runs them: test.mjs [SUITE…] [--dev] [--no-build] [--filter TEXT] [--update]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./lib/cmake.mjs";
import { choose, fail, filesIn, run, succeeds } from "./lib/shell.mjs";
import { chromium, ensurePackages, nativeTools } from "./lib/toolchain.mjs";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dev: { type: "boolean" },
    "no-build": { type: "boolean" },
    filter: { type: "string" },
    update: { type: "boolean" },
  },
});

const cores = availableParallelism();

let isBuilt = flags["no-build"];
function ensureDist() {
  if (!isBuilt) run(process.execPath, ["scripts/build.mjs", ...(flags.dev ? ["--dev"] : [])]);
  isBuilt = true;
}

async function googleTests() {
  const env = nativeTools();
  const folder = build(flags.dev ? "native-dev" : "native-sanitize", env);
  const filter = flags.filter ? [`--gtest_filter=*${flags.filter}*`] : [];
  const runShard = async (_, index) => {
    const shard = { GTEST_TOTAL_SHARDS: String(cores), GTEST_SHARD_INDEX: String(index) };
    const options = { env: { ...env, ...shard }, stdio: "inherit" };
    const [status] = await once(
      spawn(join(folder, "tests", "core_tests"), ["--gtest_brief=1", ...filter], options),
      "exit",
    );
    return status === 0;
  };
  return (await Promise.all(Array.from({ length: cores }, runShard))).every(Boolean);
}

function nodeTests(folder, env = {}) {
  const filter = flags.filter ? [`--test-name-pattern=${flags.filter}`] : [];
  const files = filesIn(`tests/${folder}`, /\.test\.mjs$/);
  if (files.length === 0) fail(`tests/${folder} holds no tests`);
  const args = ["--test", "--test-reporter=spec", `--test-concurrency=${cores}`, ...filter, ...files];
  return succeeds(process.execPath, args, { ...process.env, ...env });
}

const suites = {
  source: () => nodeTests("source"),
  core: googleTests,
  fuzz: async () => (await import("./lib/fuzz.mjs")).fuzzBriefly(nativeTools()),
  files() {
    ensureDist();
    return nodeTests("files", flags.update ? { IRPAD_UPDATE: "1" } : {});
  },
  package() {
    ensureDist();
    return nodeTests("package");
  },
  async browser() {
    ensureDist();
    return nodeTests("browser", { CHROMIUM: await chromium() });
  },
  async python() {
    ensureDist();
    return nodeTests("python", { CHROMIUM: await chromium() });
  },
};

const chosen = choose(positionals, Object.keys(suites));
ensurePackages();
const failed = [];
for (const name of chosen) {
  console.log(`== ${name}`);
  if (!(await suites[name]())) failed.push(name);
}
if (failed.length > 0) fail(`failed: ${failed.join(", ")}`);
