// Cuts the WebAssembly down for the page, which downloads the rest when a text needs it (web/engine/parts.ts).
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { output, run } from "./shell.mjs";

const FEATURES = ["simd", "sign-ext", "mutable-globals", "bulk-memory"].map((feature) => `--enable-${feature}`);
const EXAMPLES = "web/examples/files";
const OPENING_EXAMPLE = join(EXAMPLES, "two-devices.mlir");
/** What most links bring: MLIR in the upstream dialects or in TensorFlow's. */
const COMMON_TEXTS = readdirSync(EXAMPLES)
  .filter((file) => file.endsWith(".mlir") && !/^jax-|irdl/.test(file))
  .map((file) => join(EXAMPLES, file));

/**
 * Takes each op table (core/ops/definition_table.h) out of `module`, but for the lines that the opening example names and those
 * that these name. Zeros fill the gap, so no address changes. Gives the whole tables by name.
 * @param {Buffer} module
 * @returns {Map<string, string>}
 */
function cutTables(module) {
  const example = readFileSync(OPENING_EXAMPLE, "utf8");
  const tables = new Map();
  for (const { 0: text, 1: name, index } of module.toString("latin1").matchAll(/#table (\w+)\n[^\0]+/g)) {
    const [heading, ...lines] = text.trimEnd().split("\n");
    const byKey = new Map(lines.map((line) => [line.split("|")[0], line]));
    const quoted = [...example.matchAll(/"((\w+)\.(\w+))"/g)].flatMap(([, full, , short]) => [full, short]);
    const kept = new Set(quoted.filter((key) => byKey.has(key)));
    for (const key of kept) for (const [shared] of byKey.get(key)?.matchAll(/\$\d+/g) ?? []) kept.add(shared);
    module.fill(0, index, index + text.length);
    module.write(`${[heading, ...[...kept].map((key) => byKey.get(key))].join("\n")}\n`, index, "latin1");
    tables.set(name, Buffer.from(text, "latin1").toString());
  }
  return tables;
}

/**
 * Runs the page's first queries.
 * @param {string} folder
 * @param {string} path of a module
 * @param {{ texts: string[], tables: Map<string, string>, lacksTables?: boolean }} input `texts` are paths
 */
async function rehearse(folder, path, { texts, tables, lacksTables = false }) {
  const esbuild = await import("esbuild");
  const outfile = join(folder, "rehearsal.mjs");
  const entryPoints = ["web/engine/rehearsal.ts"];
  await esbuild.build({ entryPoints, bundle: true, format: "esm", platform: "node", outfile });
  const rehearsal = await import(pathToFileURL(outfile));
  let instance;
  const instantiate = async (imports) => {
    ({ instance } = await WebAssembly.instantiate(readFileSync(path), imports));
    return instance;
  };
  const read = texts.map((text) => readFileSync(text, "utf8"));
  await rehearsal.rehearse(instantiate, read, tables).catch((cause) => {
    if (cause.name === "MissingTable" && lacksTables) return;
    throw new Error("an example needs something that was cut from the module", { cause });
  });
  return instance.exports;
}

/** For each function of the module, whether it has run. A profile is a hash, and then a time for each. */
function readProfile({ __write_profile: write, malloc, memory }) {
  const size = write(0, 0);
  const address = malloc(size);
  write(address, size);
  return [...new Uint32Array(memory.buffer, address + 8, (size - 8) / 4)].map(Boolean);
}

/**
 * `module` with a trap for the body of each function that has not run.
 * @param {Buffer} module
 * @param {boolean[]} hasRun
 */
function withTraps(module, hasRun) {
  const [CODE_SECTION, TRAP] = [10, Buffer.from([3, 0, 0x00, 0x0b])];
  let at = 8;
  const readNumber = () => {
    let value = 0;
    for (let shift = 0; shift === 0 || module[at - 1] & 0x80; shift += 7) value |= (module[at++] & 0x7f) << shift;
    return value;
  };
  const skip = (/** @type {number} */ size) => {
    at += size;
  };
  const spell = (/** @type {number} */ value) =>
    Buffer.from([0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0)));

  while (module[at++] !== CODE_SECTION) skip(readNumber());
  const before = module.subarray(0, at);
  readNumber();
  if (readNumber() !== hasRun.length) throw new Error("the profile is not that of this module");
  const bodies = hasRun.map((isKept) => {
    const begin = at;
    skip(readNumber());
    return isKept ? module.subarray(begin, at) : TRAP;
  });
  const section = Buffer.concat([spell(bodies.length), ...bodies]);
  return Buffer.concat([before, spell(section.length), section, module.subarray(at)]);
}

/**
 * Writes into `folder` what the site serves of the engine: irpad.wasm without its tables, and a NAME.table.txt for each.
 * @param {string} linked the path of the whole module
 * @param {string} folder
 * @returns {Map<string, string>} the tables by name
 */
export function writeSiteModule(linked, folder) {
  const module = readFileSync(linked);
  const tables = cutTables(module);
  for (const [name, text] of tables) writeFileSync(join(folder, `${name}.table.txt`), text);
  writeFileSync(join(folder, "irpad.wasm"), module);
  return tables;
}

/**
 * Adds irpad.opening.wasm and irpad.common.wasm. Each has only the functions that its texts need until their graph shows.
 * @param {string} folder
 * @param {string} scratch another folder
 * @param {Map<string, string>} tables
 * @param {NodeJS.ProcessEnv} env
 */
export async function writeStartingModules(folder, scratch, tables, env) {
  const tool = (/** @type {string} */ name) => join(output("em-config", ["BINARYEN_ROOT"], env).trim(), "bin", name);
  const whole = join(folder, "irpad.wasm");
  const instrumented = join(scratch, "instrumented.wasm");
  run(tool("wasm-split"), [...FEATURES, "--instrument", whole, "-o", instrumented], env);
  const rehearsals = {
    opening: [{ texts: [OPENING_EXAMPLE], tables: new Map() }],
    // To ask for a table takes code too.
    common: [
      { texts: COMMON_TEXTS, tables },
      { texts: COMMON_TEXTS, tables: new Map(), lacksTables: true },
    ],
  };
  for (const [name, inputs] of Object.entries(rehearsals)) {
    const profiles = [];
    for (const input of inputs) profiles.push(readProfile(await rehearse(scratch, instrumented, input)));
    const hasRun = profiles[0].map((_, index) => profiles.some((profile) => profile[index]));
    const path = join(folder, `irpad.${name}.wasm`);
    writeFileSync(path, withTraps(readFileSync(whole), hasRun));
    // The traps spread, and take with them the branches that lead to them.
    run(tool("wasm-opt"), [...FEATURES, "-Oz", path, "-o", path], env);
    for (const input of inputs) await rehearse(scratch, path, input);
  }
}
