// Cuts the WebAssembly down for the page, which downloads the rest when a text needs it (web/engine/parts.ts).
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "./cmake.mjs";
import { output, run } from "./shell.mjs";
import { withTraps } from "./wasm-object.mjs";

const FEATURES = ["simd", "sign-ext", "mutable-globals", "bulk-memory"].map((feature) => `--enable-${feature}`);
const EXAMPLES = "web/examples/files";
const OPENING_EXAMPLE = join(EXAMPLES, "two-devices.mlir");
/** The modules that the page may start on, each with the examples that stand for the texts that it is meant for. */
const STARTING_MODULES = {
  opening: /^two-devices/,
  tensorflow: /^two-devices|^dtensor|^sparse|\.(tf|tfg|executor)\.mlir$/,
  mlir: /^(?!two-devices|dtensor|sparse|jax-|audio).*(?<!\.tf|\.tfg|\.executor)\.mlir$/,
  xla: /^jax-.*\.mlir$|\.hlo$/,
  paddle: /\.pir$/,
};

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

/** web/engine/rehearsal.ts, bundled into `folder`. */
async function importRehearsal(/** @type {string} */ folder) {
  const esbuild = await import("esbuild");
  const outfile = join(folder, "rehearsal.mjs");
  const entryPoints = ["web/engine/rehearsal.ts"];
  await esbuild.build({ entryPoints, bundle: true, format: "esm", platform: "node", outfile });
  return import(pathToFileURL(outfile));
}

/**
 * Runs the page's first queries.
 * @param {typeof import("../../web/engine/rehearsal.ts")} rehearsal
 * @param {string} path of a module
 * @param {{ texts: string[], tables: Map<string, string>, lacksTables?: boolean }} input
 */
async function rehearse(rehearsal, path, { texts, tables, lacksTables = false }) {
  let instance;
  const instantiate = async (imports) => {
    ({ instance } = await WebAssembly.instantiate(readFileSync(path), imports));
    return instance;
  };
  await rehearsal.rehearse(instantiate, texts, tables).catch((cause) => {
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
 * Adds irpad.NAME.wasm for each starting module. It has only the functions that its texts need until their graph shows,
 * and the data that those refer to. Gives the words of those texts, for web/engine/vocabulary.ts.
 * @param {string} folder
 * @param {string} linked the folder in which the whole module was linked
 * @param {Map<string, string>} tables
 * @param {NodeJS.ProcessEnv} env
 */
export async function writeStartingModules(folder, linked, tables, env) {
  const binaryen = join(output("em-config", ["BINARYEN_ROOT"], env).trim(), "bin");
  const whole = join(linked, "irpad.wasm.lto.o");
  /** The functions that a file defines, in the order of their code. */
  const functionsOf = (/** @type {string} */ path) =>
    [...output("llvm-nm", ["--numeric-sort", "--defined-only", path], env).matchAll(/^(\w+) [tTwW] (.+)$/gm)].map(
      ([, at, name]) => ({ at: Number.parseInt(at, 16), name }),
    );
  const link = (/** @type {Buffer} */ object, /** @type {string} */ path) => {
    writeFileSync(join(linked, "part.o"), object);
    build("wasm-release", env, "irpad_part");
    const module = readFileSync(join(linked, "irpad_part.wasm"));
    cutTables(module);
    writeFileSync(path, module);
  };

  const instrumented = join(linked, "instrumented.wasm");
  link(readFileSync(whole), instrumented);
  const profiled = functionsOf(instrumented);
  run(join(binaryen, "wasm-split"), [...FEATURES, "--instrument", instrumented, "-o", instrumented], env);
  const defined = functionsOf(whole);

  const rehearsal = await importRehearsal(linked);
  /** @type {Record<string, string[]>} */
  const vocabularies = {};
  for (const [name, pattern] of Object.entries(STARTING_MODULES)) {
    const texts = readdirSync(EXAMPLES)
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(join(EXAMPLES, file), "utf8"));
    vocabularies[name] = [...new Set(texts.flatMap(rehearsal.vocabularyOf))];
    // To ask for a table takes code too.
    const inputs =
      name === "opening"
        ? [{ texts, tables: new Map() }]
        : [
            { texts, tables },
            { texts, tables: new Map(), lacksTables: true },
          ];
    const hasRun = new Set();
    for (const input of inputs) {
      const profile = readProfile(await rehearse(rehearsal, instrumented, input));
      if (profile.length !== profiled.length) throw new Error("the profile is not that of this module");
      for (const [index, isRun] of profile.entries()) if (isRun) hasRun.add(profiled[index].name);
    }
    const path = join(folder, `irpad.${name}.wasm`);
    const kept = new Set(defined.filter((one) => hasRun.has(one.name)).map(({ at }) => at));
    link(
      withTraps(readFileSync(whole), (address) => !kept.has(address)),
      path,
    );
    // The traps spread, and take with them the branches that lead to them.
    const flags = ["-Oz", "--low-memory-unused", "--zero-filled-memory", "--strip-debug", "--strip-producers"];
    run(join(binaryen, "wasm-opt"), [...FEATURES, ...flags, path, "-o", path], env);
    for (const input of inputs) await rehearse(rehearsal, path, input);
  }
  return vocabularies;
}
