// Finds the tools that a build or a check needs, and installs those that are missing into the user's cache folder.
// Imports nothing from node_modules, since installing that is one of its jobs.
import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, output, root, run, which } from "./shell.mjs";

const EMSCRIPTEN = "3.1.58";
const CMAKE = "3.25";

const userCache = process.platform === "darwin" ? join(homedir(), "Library", "Caches") : join(homedir(), ".cache");
const cache = process.env.IRPAD_CACHE ?? join(process.env.XDG_CACHE_HOME ?? userCache, "irpad");

function withPath(env, ...folders) {
  return { ...env, PATH: [...folders, env.PATH].join(delimiter) };
}

function hasVersion(program, wanted) {
  const found = output(program, ["--version"])?.match(/\d+\.\d+\.\d+/)?.[0];
  return found !== undefined && found.localeCompare(wanted, "en", { numeric: true }) >= 0;
}

/**
 * Returns a folder of the cache, which `install` fills unless an earlier run has done so to the end.
 *
 * All checkouts share the cache, and a folder with no stamp may be one that another run is filling or using. So each
 * installation has a new folder, and a run removes nothing but its own, if it fails.
 */
export function installOnce(name, install) {
  const stampOf = (folder) => join(folder, ".installed");
  mkdirSync(cache, { recursive: true });
  const installed = readdirSync(cache)
    .filter((entry) => entry.split("_")[0] === name)
    .map((entry) => join(cache, entry))
    .find((folder) => existsSync(stampOf(folder)));
  if (installed) return installed;

  const folder = join(cache, `${name}_${randomBytes(4).toString("hex")}`);
  console.error(`irpad: installing ${folder} (only this once)`);
  const discard = () => rmSync(folder, { recursive: true, force: true });
  process.on("exit", discard);
  install(folder);
  writeFileSync(stampOf(folder), "");
  process.off("exit", discard);
  return folder;
}

/** The folder of the conda environment that a file describes, or undefined on a machine without conda. */
function condaEnvironment(name, file) {
  const conda = ["micromamba", "mamba", "conda"].find((program) => which(program));
  if (!conda) return undefined;
  const packages = readFileSync(join(root, file), "utf8").replace(/^ *#.*\n/gm, "");
  const version = createHash("sha256").update(packages).digest("hex").slice(0, 8);
  return installOnce(`${name}-${version}`, (folder) => {
    const create = conda === "micromamba" ? ["create"] : ["env", "create"];
    run(conda, [...create, "--quiet", "--prefix", folder, "--file", file], {
      ...process.env,
      CONDA_ALWAYS_YES: "true",
      MAMBA_ALWAYS_YES: "true",
    });
  });
}

/** Adds programs from their Python wheels, which is how a machine without conda gets them. */
function withWheels(env, name, wheels) {
  const folder = installOnce(name, (folder) => {
    run("python3", ["-m", "venv", folder]);
    run(join(folder, "bin", "pip"), ["install", "--quiet", ...wheels]);
  });
  return withPath(env, join(folder, "bin"));
}

function withCMake(env) {
  return hasVersion("cmake", CMAKE) && which("ninja") ? env : withWheels(env, "cmake", [`cmake>=${CMAKE}`, "ninja"]);
}

function withEmsdk(env) {
  if (!which("git") || !which("python3")) {
    fail("installing Emscripten takes either micromamba, mamba or conda, or else git and python3");
  }
  const folder = installOnce(`emsdk-${EMSCRIPTEN}`, (folder) => {
    run("git", ["clone", "--depth=1", "https://github.com/emscripten-core/emsdk.git", folder]);
    run(join(folder, "emsdk"), ["install", EMSCRIPTEN]);
    run(join(folder, "emsdk"), ["activate", EMSCRIPTEN]);
  });
  return withPath(env, join(folder, "upstream", "emscripten"));
}

function withConda(env, folder) {
  return {
    ...withPath(env, join(folder, "bin")),
    CMAKE_PREFIX_PATH: folder,
    IRPAD_PRECOMPILED: join(folder, "precompiled"),
  };
}

/** Installs the npm dependencies, unless they are newer than the lock file. */
export function ensurePackages() {
  const modified = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
    run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  }
}

/** Environment variables under which Emscripten, CMake and Ninja are on the PATH. */
export function wasmTools() {
  // Emscripten runs `tsc` to generate types, and needs the release that package.json names.
  const env = withPath(process.env, join(root, "node_modules", ".bin"));
  if (hasVersion("emcc", EMSCRIPTEN)) return withCMake(env);
  const folder = condaEnvironment("build", "environment.yml");
  return folder ? withConda(env, folder) : withCMake(withEmsdk(env));
}

/** Environment variables under which CMake finds a native compiler with sanitizers. */
export function nativeTools() {
  const folder = condaEnvironment("checks", "tests/environment.yml");
  if (!folder) return withCMake(process.env);
  const linker = process.platform === "linux" ? "-fuse-ld=lld -Wl,--gc-sections " : "";
  return {
    ...withConda(process.env, folder),
    CXX: join(folder, "bin", "clang++"),
    LDFLAGS: `${linker}-Wl,-rpath,${join(folder, "lib")}`,
  };
}

/** As `nativeTools`, with the one release of clang-format and clang-tidy that the code is held to. */
export function lintTools() {
  const folder = condaEnvironment("checks", "tests/environment.yml");
  return folder ? nativeTools() : withWheels(nativeTools(), "clang-19", ["clang-format==19.1.7", "clang-tidy==19.1.0"]);
}

/** Environment variables under which `python` can build the wheel, and Ruff and mypy are on the PATH. */
export function pythonTools() {
  const folder = condaEnvironment("python", "wasm/python/environment.yml");
  if (folder) return withPath(process.env, join(folder, "bin"));
  return withWheels(process.env, "python", ["hatchling", "mypy==1.*", "ruff==0.14.*"]);
}

/** The path of a Chromium for the browser tests: $CHROMIUM, one on the PATH, or else one that is installed now. */
export async function chromium() {
  const onPath = () => ["chromium", "chromium-browser", "google-chrome"].map((name) => which(name)).find(Boolean);
  const found = process.env.CHROMIUM ?? onPath();
  if (found) return found;
  // As root this is a container, where only the system's package brings the libraries that a browser needs.
  if (
    process.getuid?.() === 0 &&
    existsSync("/etc/os-release") &&
    /^ID=debian$/m.test(readFileSync("/etc/os-release"))
  ) {
    if (!process.env.CI && !process.env.IRPAD_APT_GET) {
      fail("the browser tests need Chromium: run `apt-get install chromium`, or set $CHROMIUM to a browser's path");
    }
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "chromium"], { ...process.env, DEBIAN_FRONTEND: "noninteractive" });
    return onPath();
  }
  const path = (await import("playwright-core")).chromium.executablePath();
  if (!existsSync(path)) run("npx", ["playwright-core", "install", "--no-shell", "chromium"]);
  return path;
}
