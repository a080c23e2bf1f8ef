// The wheel, installed and used outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { pythonTools } from "../../scripts/lib/toolchain.mjs";
import { buildWheel } from "../../scripts/lib/wheel.mjs";
import { launchBrowser } from "../browser/site.mjs";

const folder = mkdtempSync(join(tmpdir(), "irpad-wheel-"));
after(() => rmSync(folder, { recursive: true }));
const options = { cwd: folder, env: { ...pythonTools(), BROWSER: "true" }, encoding: "utf8" };
const wheel = buildWheel(join(folder, "wheel"));
execFileSync(
  "python",
  ["-m", "pip", "install", "--quiet", "--root-user-action=ignore", "--no-index", "--target", folder, wheel],
  options,
);

test("the wheel is pure, and passes its own tests", () => {
  assert.match(wheel, /irpad-.*-py3-none-any\.whl$/);
  cpSync(join(import.meta.dirname, "test_irpad.py"), join(folder, "test_irpad.py"));
  execFileSync("python", ["-m", "unittest", "test_irpad"], { ...options, stdio: "pipe" });
});

test("a script shows a model's bytes, compared with a text, and ends when the page has them", async (t) => {
  const graph = 'b\'node { name: "x" op: "NoOp" }\'';
  const script = spawn("python", ["-c", `import irpad; irpad.show('"demo.old"() : () -> ()', ${graph})`], options);
  t.after(() => script.kill());
  const exit = once(script, "exit");
  const [address] = String(await once(script.stderr, "data")).match(/http:\S+/);

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByRole("tabpanel").getByText("demo.old").waitFor();
  await page.getByRole("tabpanel").getByText('NoOp name("x")').waitFor();
  assert.deepEqual(await exit, [0, null]);
});
