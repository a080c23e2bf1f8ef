// IR, logs, dialects, lessons and file names come from strangers. Each place where they can hold markup has a tag of its
// own here, which must be seen as text wherever the page shows that place, and must never become an element.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import MarkdownIt from "markdown-it";
import { eventually, linkTo, openApp, siteUrl } from "./harness.mjs";

const tag = (place) => `<img probe=${place}>`;
const markup = (place) => `${tag(place)}</text></svg>]]>\`[a](#probe)`;
const probes = '[probe], a[href="#probe"]';

const irdl = `irdl.dialect @own {
  // ${markup("summary")}
  irdl.operation @op {
    %only = irdl.is "${markup("irdl")}"
    irdl.attributes {"${markup("field")}" = %only}
  }
}`;
const moduleWith = (value) => `sdy.mesh @"${markup("mesh")}" = <["${markup("axis")}"=2]>
func.func @"${markup("function")}"(
    %x: tensor<4xf32> {sdy.sharding = #sdy.sharding<@"${markup("mesh")}", [{"${markup("axis")}"}]>}) {
  %a = "my.${markup("op")}"(%x) {"${markup("key")}" = "${markup(value)}"} : (tensor<4xf32>) -> tensor<4xf32>
  %b = "tf.Abs"(%a) {device = "${markup("device")}"} : (tensor<4xf32>) -> tensor<4xf32> loc("${markup("location")}")
  %c = "tf.Neg"(%b) {device = "/GPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
  return
}
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %ctl = NoOp device("/CPU:0") name("${markup("node")}")
}
`;
const log = `// -----// IR Dump After First (first) //----- //
${moduleWith("old")}
// -----// IR Dump After ${markup("title")} (second) //----- //
${moduleWith("string")}`;

function watchForProbes(selector) {
  window.probesMade = [];
  new MutationObserver(() => {
    for (const { outerHTML } of document.querySelectorAll(selector)) window.probesMade.push(outerHTML);
  }).observe(document, { childList: true, subtree: true });
}

async function openWatched(t, state) {
  const prepare = (page) => page.addInitScript(watchForProbes, probes);
  const app = await openApp(t, { fragment: linkTo(state), prepare });
  /** Waits until `where` shows the tags of all `places` as text. */
  const shows = async (where, ...places) => {
    const element = (typeof where === "string" ? app.page.locator(where) : where).filter({ visible: true });
    await eventually(async () => {
      const text = (await element.allTextContents()).join();
      assert.deepEqual(await app.page.evaluate(() => probesMade), [], `seen by ${where}`);
      for (const place of places) assert.ok(text.includes(tag(place)), `${where} lacks ${tag(place)}: ${text}`);
    });
  };
  return { app, page: app.page, shows };
}

async function exported(app, way) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.choose("Export", way)]);
  return readFileSync(await download.path(), "utf8");
}

test("markup in IR, a log, a dialect and a file's name stays text in every view and export", async (t) => {
  const state = { name: markup("file"), text: log, irdl, pipeline: "cse", selection: log.lastIndexOf("%a =") };
  const { app, page, shows } = await openWatched(t, state);
  const inLastStep = (needle) => app.selectText(needle, "(second)");
  await shows(".editor-head", "file");
  await shows(page.getByRole("region", { name: "Log" }), "title");
  await app.showTab("Diff");
  await shows(page.getByRole("tabpanel"), "title", "old", "string");

  await app.showTab("Graph");
  await shows(".graph-canvas", "op", "function", "node", "location", "axis");
  await shows(".inspector", "op", "key", "string");
  await inLastStep("%b =");
  await shows(".inspector", "device", "location");
  await inLastStep("%x");
  await shows(".inspector", "mesh", "axis");
  await page.getByLabel("Colour by").selectOption(markup("key"));
  await shows(".graph-legend", "string");
  await page.getByLabel("Colour by").selectOption("");
  await shows(".graph-legend", "device");
  await page.getByLabel("Group by").selectOption("device");
  await shows("[data-group]", "device");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("probe");
  await shows(".graph-hits", "op", "node", "device");
  await page.keyboard.press("Escape");

  const svg = await exported(app, "Graph as SVG");
  const picture = await page.evaluate((xml) => {
    const root = new DOMParser().parseFromString(xml, "image/svg+xml").documentElement;
    return { text: root.textContent, faults: root.querySelectorAll("[probe], a, parsererror").length };
  }, svg);
  assert.equal(picture.faults, 0);
  for (const place of ["file", "op", "device"]) assert.ok(picture.text.includes(markup(place)), place);
  assert.equal((await exported(app, "Graph as PNG")).slice(1, 4), "PNG");
  const { name, text } = JSON.parse(await exported(app, "Save everything"));
  assert.deepEqual([name, text], [state.name, log]);

  await eventually(async () => {
    await page.mouse.move(0, 0);
    await app.editor.getByText("%a", { exact: true }).last().hover();
    await page.getByRole("tooltip").waitFor({ timeout: 2000 });
  });
  await shows(page.getByRole("tooltip"), "op");

  await app.showTab("Devices");
  await shows(".devices", "mesh", "axis");
  await page.getByRole("tabpanel").getByText("Ops", { exact: true }).click();
  await inLastStep("%b =");
  await shows(".devices", "device");
  await page.getByText("What if", { exact: true }).click();
  await shows(".devices-faults", "device");

  await app.showTab("Attributes");
  await inLastStep("probe=string");
  await shows(".attribute-details", "string");
  await page.getByLabel("Filter the table").fill("probe");
  await shows(".virtual-table", "device", "axis");
  await page.getByRole("tabpanel").getByText("Ops", { exact: true }).click();
  await shows(".virtual-table", "op", "key", "string");

  await app.showTab("Passes");
  await shows(".pass-result", "op");
  await app.showTab("Dialect");
  await shows(page.getByRole("list", { name: "Definitions" }), "summary", "field", "irdl");

  await inLastStep("%c =");
  await page.keyboard.insertText(`"own.op"() {"${markup("field")}" = "${markup("wrong")}"} : () -> () %c =`);
  await shows(app.problems, "field", "irdl", "wrong", "device");
  await app.draftSaved();
  await app.button("Drafts").click();
  await shows(app.dialog, "file", "mesh");
  await page.keyboard.press("Escape");

  await app.share();
  await app.dialog.getByRole("button", { name: "Copy as Markdown" }).click();
  const report = new MarkdownIt({ html: true }).render(await app.dialog.getByLabel("For an issue").inputValue());
  assert.doesNotMatch(report, /<img|<\/svg|href="#probe"/);
  for (const place of ["file", "title", "op", "irdl", "wrong"])
    assert.ok(report.includes(`&lt;img probe=${place}&gt;`), place);
  await page.keyboard.press("Escape");

  await app.button("Present").click();
  await shows(".present-bar", "title");
  await page.keyboard.press("Escape");
  await page.goto(`${siteUrl}#example=sparse`);
  await shows(app.notices, "file");
});

test("markup in each part of a lesson stays text", async (t) => {
  const source = readFileSync(new URL("../../web/lessons/template.md", import.meta.url), "utf8")
    .replace("My lesson", tag("title"))
    .replace("One line", tag("summary"))
    .replace("Multiply instead", tag("step"))
    .replace("Mend it.", tag("prose"))
    .replace("There are no errors.", tag("check"))
    .replace("The op that", tag("hint"))
    .replaceAll("muli %w, %h : i32", `$& // ${tag("solution")}`);
  const { app, page, shows } = await openWatched(t, { text: "", lesson: { source } });
  await app.button("Hint").click();
  await app.button("Solution").click();
  await shows(".lesson", "title", "step", "prose", "check", "hint", "solution");
  await page.keyboard.press("Alt+Shift+P");
  await shows(".present-bar", "step");
  await page.goto(`${siteUrl}#lessons`);
  await shows(app.dialog, "title", "summary");
});
