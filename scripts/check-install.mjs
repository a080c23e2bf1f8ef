// Installs irpad outside the checkout, as its users do, and uses it there: check-install.mjs [tarball] [git] [cmake]
// `tarball` packs the dist/ that is there. `git` builds the last commit from scratch, which takes minutes.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "./lib/cmake.mjs";
import { choose, root } from "./lib/shell.mjs";
import { ensurePackages, nativeTools } from "./lib/toolchain.mjs";

const FAULTY = '"my.op"() {a = 999 : i8} : () -> ()';
const CODE = "integer-out-of-range";

const exec = (cwd, command, args, env) => execFileSync(command, args, { cwd, env, encoding: "utf8" });

function install(folder, specifier) {
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  exec(folder, "npm", ["install", "--no-audit", "--no-fund", specifier]);
}

function checkImport(folder) {
  const program = `import { createEngine } from "irpad";
    console.log((await createEngine()).open(process.argv[1]).diagnostics()[0].code);`;
  assert.equal(exec(folder, process.execPath, ["--input-type=module", "-e", program, FAULTY]).trim(), CODE);
}

function checkTypes(folder) {
  cpSync(join(root, "tests/install/types"), folder, { recursive: true });
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "main.ts", "--noEmit", "--strict", "--target", "es2022"];
  for (const [module, resolution] of Object.entries({ esnext: "bundler", nodenext: "nodenext" })) {
    const args = [...tsc, "--module", module, "--moduleResolution", resolution];
    execFileSync(process.execPath, args, { cwd: folder, stdio: "inherit" });
  }
}

async function checkCommandLine(folder) {
  const irpad = join(folder, "node_modules", ".bin", "irpad");
  const verified = spawnSync(irpad, ["verify", "-"], { cwd: folder, input: FAULTY, encoding: "utf8" });
  assert.equal(verified.status, 1);
  assert.ok((verified.stdout + verified.stderr).includes(`[${CODE}]`));

  const { startServer } = await import("../tests/support/language-client.mjs");
  const languageServer = await startServer(irpad, ["lsp", "--stdio"]);
  const [fault] = await languageServer.open("file:///faulty.mlir", FAULTY);
  assert.deepEqual([await languageServer.stop(), fault.code], [0, CODE]);

  const server = spawn(irpad, ["serve", "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
    await inBrowser(url, (page) => page.locator("[data-op]").first().waitFor());
  } finally {
    server.kill();
  }
}

async function checkBundler(folder) {
  const esbuild = await import("esbuild");
  const { serveSite } = await import("../tests/browser/site.mjs");
  cpSync(join(root, "tests/install/bundler"), folder, { recursive: true });
  const outdir = join(folder, "bundled");
  const entryPoints = [join(folder, "main.js")];
  await esbuild.build({ entryPoints, bundle: true, format: "esm", loader: { ".wasm": "file" }, outdir });
  writeFileSync(join(outdir, "index.html"), '<script type="module" src="main.js"></script>');
  const { url, stop } = await serveSite(outdir);
  await inBrowser(url, (page) => page.getByText(CODE).waitFor()).finally(stop);
}

async function inBrowser(url, check) {
  const { launchBrowser } = await import("../tests/browser/site.mjs");
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await check(page);
  } finally {
    await browser.close();
  }
}

async function checkPackage(folder, specifier) {
  install(folder, specifier);
  checkImport(folder);
  checkTypes(folder);
  await checkCommandLine(folder);
  await checkBundler(folder);
}

const ways = {
  tarball(folder) {
    exec(root, "npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder]);
    return checkPackage(folder, `./${readdirSync(folder)[0]}`);
  },
  git: (folder) =>
    checkPackage(folder, `git+${pathToFileURL(root)}#${exec(root, "git", ["rev-parse", "HEAD"]).trim()}`),
  cmake(folder) {
    const tools = nativeTools();
    // The library of the native tests is built already, and whoever links it needs the sanitizers too. It has no RTTI.
    const env = { ...tools, CXXFLAGS: "-fsanitize=address,undefined -fno-sanitize=vptr" };
    const prefix = join(folder, "prefix");
    exec(root, "cmake", ["--install", build("native-sanitize", tools, "irpad"), "--prefix", prefix], env);
    exec(folder, "cmake", ["-G", "Ninja", join(root, "tests/install/cmake"), `-Dirpad_ROOT=${prefix}`], env);
    exec(folder, "cmake", ["--build", "."], env);
    const printed = "module {\n  func.func @g() {\n    return\n  }\n}";
    const walked = '%y = arith.muli in func.func, "square", of i64\nused by 2.0\nused by 2.1';
    const lines = [`1:16 ${CODE}`, "4 ops, then 3", printed, walked, "144 1000000002000000001 run-refused"];
    assert.equal(exec(folder, "./user", [], env).trim(), lines.join("\n"));
  },
};

ensurePackages();
for (const name of choose(process.argv.slice(2), Object.keys(ways))) {
  const folder = mkdtempSync(join(tmpdir(), "irpad-install-"));
  try {
    await ways[name](folder);
    console.log(`${name}: installed, and works`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
