import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { fileURLToPath } from "node:url";
import { importSource } from "../support/source.mjs";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const { decodeLink } = await importSource("wasm/src/link.ts");

const GOOD = '%0 = "demo.a"() : () -> i32\n';
const BAD = '"demo.b"(%nowhere) : (i32) -> ()\n';

const folder = mkdtempSync(join(tmpdir(), "irpad-"));
writeFileSync(join(folder, "good.mlir"), GOOD);
writeFileSync(join(folder, "bad.mlir"), GOOD + BAD);
after(() => rmSync(folder, { recursive: true }));

function irpad(args, input = "") {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd: folder,
    input,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

const onDevices = (...devices) => devices.map((device) => `"tf.NoOp"() {device = "${device}"} : () -> ()\n`).join("");

test("PIR is detected or chosen, and can be shown as MLIR", async () => {
  const pir = '(%0) = "pd_op.full" () {place:Place(gpu:0)} : () -> tensor<2xb>\n';
  assert.equal(irpad(["print", "-"], pir).stdout, `{\n    ${pir}}\n`);
  assert.match(irpad(["print", "--mlir", "-"], pir).stdout, /^ {2}%0 = "pd_op.full"\(\) .* -> tensor<2xi1>$/m);
  assert.match(irpad(["devices", "--why", "%0", "-"], pir).stdout, /asks for gpu:0/);
  assert.equal(irpad(["verify", "--syntax", "mlir", "-"], pir).status, 1);
  const link = irpad(["link", "--syntax", "pir", "-"], pir).stdout.trim();
  assert.equal((await decodeLink(new URL(link).hash)).syntax, "pir");
});

test("verify is silent on a clean file", () => {
  assert.deepEqual(irpad(["verify", "good.mlir"]), { status: 0, stdout: "", stderr: "" });
});

test("verify shows place, message, code, source line and caret", () => {
  const { status, stdout } = irpad(["verify", "good.mlir", "bad.mlir"]);
  const [heading, source, caret] = stdout.split("\n");
  assert.equal(status, 1);
  assert.match(heading, /^bad\.mlir:2:10: error: .+ \[[a-z-]+\]$/);
  assert.deepEqual([source, caret], [BAD.trimEnd(), "         ^~~~~~~~"]);
});

test("a warning does not fail verify", () => {
  const { status, stdout } = irpad(["verify", "-"], '"demo.a"() {v = 255 : i8} : () -> ()');
  assert.equal(status, 0);
  assert.match(stdout, /^<stdin>:1:17: warning: /);
});

test("verify --json gives one array for all files", () => {
  const { status, stdout } = irpad(["verify", "--json", "bad.mlir", "good.mlir", "-"], BAD);
  assert.equal(status, 1);
  const places = JSON.parse(stdout).map(({ file, severity, line, column }) => [file, severity, line, column]);
  assert.deepEqual(places, [
    ["bad.mlir", "error", 2, 10],
    ["<stdin>", "error", 1, 10],
  ]);
});

test("verify goes on after a file that it cannot read, and exits 2", () => {
  const { status, stdout, stderr } = irpad(["verify", "missing.mlir", "bad.mlir"]);
  assert.equal(status, 2);
  assert.equal(stderr, "irpad: cannot read missing.mlir: no such file or directory\n");
  assert.match(stdout, /^bad\.mlir:2:10: error/);
});

test("a long line is shown around its caret", () => {
  const filler = `"demo.a"() {s = "${"x".repeat(100_000)}"} : () -> () `;
  const [, source, caret] = irpad(["verify", "-"], `${filler}${BAD.trimEnd()} ${filler}`).stdout.split("\n");
  assert.match(source, /^….{1,200}…$/);
  assert.equal(source.indexOf("%nowhere"), caret.indexOf("^"));
});

test("the caret keeps its place after a byte order mark, tabs and wide characters", () => {
  const { stdout } = irpad(["verify", "-"], `\ufeff\t"demo.a"() {s = "漢"} : () -> () ${BAD.trimEnd()}\r\n`);
  const [, source, caret] = stdout.split("\n");
  assert.equal(source, ` "demo.a"() {s = "漢"} : () -> () ${BAD.trimEnd()}`);
  assert.equal(caret.indexOf("^"), source.indexOf("%nowhere") + 1);
});

test("control characters from a file never reach the terminal", () => {
  const controls = "\x1b[2J\x9b\x07\u202e";
  const step = `// -----// IR Dump After ${controls} //----- //\n${onDevices(controls, "/cpu:0").trimEnd()} ${BAD.trimEnd()} // ${controls}\n`;
  const file = `${controls}.mlir`;
  writeFileSync(join(folder, file), step + step);
  const lesson = `---\nirpad-lesson: 1\n---\n# A\n## B\n### ${controls}\n`;
  const runs = [
    ["verify", file],
    ["verify", "--json", file],
    ["verify", "--verify-diagnostics", file],
    ["verify", `missing${file}`],
    ["print", "--step", "1", file],
    ["print", "--passes", controls, "good.mlir"],
    ["devices", file],
    ["devices", "--json", file],
    ["devices", "--why", "NoOp", file],
    ["lesson", "check", "-"],
    ["explain", controls],
    [controls],
  ];
  for (const args of runs) {
    const { stdout, stderr } = irpad(args, lesson);
    assert.match(stdout + stderr, /\\u202e/, JSON.stringify(args));
    assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\p{Bidi_Control}]/u, JSON.stringify(args));
  }
});

test("print writes the custom or the generic form", () => {
  assert.equal(irpad(["print", "good.mlir"]).stdout.trimEnd(), `module {\n  ${GOOD}}`);
  assert.match(irpad(["print", "--generic", "-"], GOOD).stdout, /^"builtin\.module"/);
  assert.match(irpad(["print", "--locations", "good.mlir"]).stdout, /loc\(/);
});

test("print writes no IR when there are errors", () => {
  const { status, stdout, stderr } = irpad(["print", "bad.mlir"]);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /^bad\.mlir:2:10: error/);
});

test("print runs passes, and writes no IR if one fails", () => {
  const placed = irpad(["print", "--passes", "tf-place{devices=GPU:1}", "-"], onDevices(""));
  assert.match(placed.stdout, /task:0\/device:GPU:1/);
  const { status, stdout, stderr } = irpad(["print", "--passes", "tf-place{devices=GPU:1}", "-"], onDevices("/cpu:0"));
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /\[placement-no-device\]/);
});

test("devices counts two spellings as one device", () => {
  const text = onDevices("/cpu:0", "/device:GPU:1", "/device:CPU:0");
  assert.deepEqual(irpad(["devices", "-"], text).stdout.split("\n"), [
    "device         ops  tensors",
    "/device:CPU:0    2",
    "/device:GPU:1    1",
    "",
  ]);
  assert.deepEqual(JSON.parse(irpad(["devices", "--json", "-"], text).stdout).devices[0], {
    name: "/device:CPU:0",
    ops: 2,
    tensors: { bytes: 0, sized: 0, unsized: 0 },
  });
});

test("devices places, explains, and tells a refused graph from a wrong option", () => {
  const run = (...args) => irpad(["devices", "-", ...args], onDevices("/gpu:3"));
  const [{ requested, assigned }] = JSON.parse(run("--devices", "CPU:0", "--soft", "--json").stdout).differences;
  assert.deepEqual([requested, assigned], ["/device:GPU:3", "/job:localhost/replica:0/task:0/device:CPU:0"]);
  assert.match(run("--why", "NoOp", "--soft", "--cpu-only", "NoOp").stdout, /asks for \/gpu:3.*CPU-only.*CPU:0/s);
  assert.match(run("--place").stderr, /kernels is not known/);
  const statuses = [["--place"], ["--devices", "CPU:0"], ["--devices", "/tpu:0"], ["--why", "nobody"]];
  assert.deepEqual(
    statuses.map((args) => run(...args).status),
    [0, 1, 2, 2],
  );
});

test("link holds the text as it is, even broken", async () => {
  const { status, stdout } = irpad(["link", "--base", "https://example.org/pad/#old", "bad.mlir"]);
  const url = new URL(stdout);
  assert.equal(status, 0);
  assert.equal(url.origin + url.pathname, "https://example.org/pad/");
  assert.deepEqual(await decodeLink(url.hash), { text: GOOD + BAD });
});

test("explain knows the code that verify reports", () => {
  const [{ code }] = JSON.parse(irpad(["verify", "--json", "bad.mlir"]).stdout);
  assert.match(irpad(["explain", code]).stdout, new RegExp(`^${code}\\n\\n.+\\nFailing:\\n.+\\nMended:\\n`, "s"));
  assert.ok(irpad(["explain"]).stdout.split("\n").includes(code));
  assert.match(irpad(["explain", code.slice(0, -1)]).stderr, new RegExp(`did you mean .*${code}`));
});

test("misuse exits 2 with a message, and help exits 0", () => {
  const misuses = [
    [],
    ["frobnicate"],
    ["verify"],
    ["print", "good.mlir", "bad.mlir"],
    ["print", "."],
    ["link", "--base", "nowhere", "good.mlir"],
    ["serve", "--port", "70000"],
    ["explain", "zzz"],
  ];
  for (const args of misuses) {
    const { status, stdout, stderr } = irpad(args);
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.doesNotMatch(stderr, /^$|internal error/);
  }
  assert.equal(irpad(["--help"]).status, 0);
});

test("serve gives the site on loopback, and nothing beside it", async (t) => {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"]);
  t.after(() => server.kill());
  const [, port] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:(\d+)\//);
  const base = `http://127.0.0.1:${port}`;

  const index = readFileSync(new URL("../../dist/site/index.html", import.meta.url), "utf8");
  assert.equal(await (await fetch(base)).text(), index);
  const [release] = index.match(/release-\w+/);
  assert.equal(
    (await fetch(`${base}/${release}/irpad.wasm`, { method: "HEAD" })).headers.get("content-type"),
    "application/wasm",
  );
  assert.equal((await fetch(base, { method: "POST" })).status, 405);

  // Not fetch, which would tidy these paths before sending them.
  for (const path of [
    "/cli.js",
    "/../cli.js",
    "/%2e%2e/cli.js",
    "/..%2fcli.js",
    "/%00",
    "/%",
    `/${"a".repeat(5000)}`,
  ]) {
    const [response] = await once(get({ host: "127.0.0.1", port, path }), "response");
    assert.equal(response.resume().statusCode, 404, path);
  }

  const second = irpad(["serve", "--port", port]);
  assert.equal(second.status, 2);
  assert.match(second.stderr, /address already in use/);
});
