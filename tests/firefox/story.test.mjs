import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import test from "node:test";
import { deflateSync } from "node:zlib";
import { eventually } from "../browser/app.mjs";
import { serveSite } from "../browser/site.mjs";
import { downloaded, launchFirefox, openTab, plainHost } from "./tab.mjs";

const problems = "[aria-label=Problems] li";

const linkTo = (text) => `#v1=${deflateSync(JSON.stringify({ text })).toString("base64url")}`;

/** Reading this text takes code that the opening example does not. */
const rareText = '"my.op"() {a = affine_set<(d0) : (d0 * d0 == 0)>} : () -> ()';
const rareLink = linkTo(rareText);

async function openRareText(t, site) {
  const tab = await openTab(t, site.url + rareLink);
  await tab.shows(problems, /affine/);
  return tab;
}

/** A new port is a new origin, so nothing is stored for it. */
async function newSite(t) {
  const site = await serveSite();
  t.after(site.stop);
  return site;
}

test("type an error, share it, mend it, and look at the graph and the devices", async (t) => {
  const { url } = await newSite(t);
  const tab = await openTab(t, url);
  await tab.shows('[data-op="tf.MatMul"]', /GPU:0/);
  await tab.replace("2.0", "2.0, 3.0");
  await tab.shows(problems, /dense-shape-mismatch/);
  await tab.shows('[data-op="tf.Const"][data-problem=error]');
  await tab.shows("[aria-label=Inspector]", /tf\.Const/);
  await tab.photograph("error");

  await tab.press("Share");
  await tab.shows("dialog", /Copied to the clipboard/);
  await tab.photograph("share");
  const { hash } = new URL(await tab.page.$eval("dialog :is(input, textarea)", ({ value }) => value));
  await tab.page.keyboard.press("Escape");
  const broken = await tab.text();

  await tab.replace("2.0, 3.0", "2.5");
  await tab.shows(".verdict", /2 devices · verified/);
  await (await tab.page.$('[data-op="tf.MatMul"]')).click();
  await tab.shows("[aria-label=Inspector]", /transpose_b/);
  await tab.press("Devices");
  await tab.shows("[role=tabpanel]", /Transfers\s*2 edges/);
  await tab.photograph("devices");

  await tab.shows("[data-draft=saved]");
  await tab.page.reload();
  await eventually(async () => assert.match(await tab.text(), /2\.5/));

  const colleague = await openTab(t, (await newSite(t)).url + hash);
  assert.equal(await colleague.text(), broken);
  await colleague.shows(problems, /dense-shape-mismatch/);
});

test("the graph is saved as SVG and as PNG", async (t) => {
  const tab = await openTab(t, (await newSite(t)).url);
  await tab.shows("[data-op]");
  await tab.press("Export");
  await tab.press("Graph as SVG");
  const svg = (await downloaded("two-devices.svg")).toString();
  assert.match(svg, /MatMul/);
  assert.doesNotMatch(svg, /var\(|color\(|class=/);

  await tab.press("Export");
  await tab.press("Graph as PNG");
  const png = await downloaded("two-devices.png");
  assert.equal(png.readUInt32BE(16), 2 * Number(svg.match(/<svg[^>]* width="(\d+)"/)[1]));
});

test("a lesson is solved and presented; PIR, a pipeline and a large model open", async (t) => {
  const { url } = await newSite(t);
  const tab = await openTab(t, `${url}#lesson=ssa/2`);
  await tab.shows(".tally", /1 of 2 met/);
  await tab.replace("%price", "%each", "muli");
  await tab.shows(".tally", /Solved/);
  await tab.photograph("lesson");
  await tab.press("Present");
  await tab.shows(".present-steps", /2 \/ 5/);
  await tab.page.keyboard.press("ArrowRight");
  await tab.shows(".present-steps", /3 \/ 5/);
  await tab.shows(problems, /defined already/);
  await tab.photograph("present");
  await tab.press("Leave");

  const examples = {
    "pir-network": ["[aria-label=Legend]", /gradient flows\s*7/],
    pipeline: [".pass-result", /2 added/],
    resnet50: ["[data-group]"],
  };
  for (const [id, sign] of Object.entries(examples)) {
    await tab.page.evaluate((hash) => location.assign(hash), `#example=${id}`);
    await tab.shows(...sign);
    await tab.photograph(id);
  }
});

test("a text that needs all of the WebAssembly opens at once, and again with the server stopped", async (t) => {
  const site = await newSite(t);
  const first = await openRareText(t, site);
  await eventually(async () => assert.ok(await first.page.evaluate(() => navigator.serviceWorker.controller !== null)));
  site.stop();

  await openRareText(t, site);
  const student = await openTab(t, `${site.url}#lesson=devices/1`);
  await student.shows(".tally", /3 of 4 met/);
  await student.shows('[data-op="tf.MatMul"]');
});

test("with cookies blocked, the page, a lesson and an embed work, and say what is not kept", async (t) => {
  const { url } = await newSite(t);
  const browser = await launchFirefox({ "network.cookie.cookieBehavior": 2 });
  try {
    await t.test("in that browser", async (t) => {
      const tab = await openTab(t, url, { browser });
      await tab.shows('[data-op="tf.MatMul"]');
      await tab.replace("2.0", "2.5");
      await tab.shows("[role=alert]", /storage is blocked/);
      await tab.press("Drafts");
      await tab.shows("dialog", /Drafts cannot be kept/);
      await (await openTab(t, `${url}#lesson=ssa/2`, { browser })).shows(".tally", /met/);
      await (await openTab(t, `${url}?embed#example=mlp`, { browser })).shows("[data-op]");
    });
  } finally {
    await browser.close();
  }
});

test("over plain HTTP, Copy the MLIR fills the clipboard", async (t) => {
  const { url } = await newSite(t);
  const tab = await openTab(t, `${url.replace("127.0.0.1", plainHost)}#example=pir-network`);
  assert.equal(await tab.page.evaluate(() => isSecureContext), false);
  await tab.press("Show as MLIR");
  await tab.press("Copy the MLIR");
  await tab.shows("dialog", /Copied\./);
  await tab.press("Close");
  await tab.setText("");
  await tab.page.click('[aria-label="IR text"]');
  await tab.chord("v");
  await eventually(async () => assert.match(await tab.text(), /^"builtin\.module"/));
});

test("the longest link that Share makes opens, and a longer one is not made", async (t) => {
  const { url } = await newSite(t);
  const tab = await openTab(t, url);
  // Random bytes take as much room in a link as in base64, and a little more.
  const shareNoise = async (length) => {
    const text = `// ${randomBytes(length).toString("base64").slice(0, length)}`;
    await tab.setText(text);
    await tab.press("Share");
    await tab.shows("dialog");
    return text;
  };
  const text = await shareNoise(1_030_000);
  const link = await tab.page.$eval("dialog input", ({ value }) => value);
  assert.ok(link.length > 1_030_000);
  assert.ok((await (await openTab(t, link)).text()) === text);

  await tab.page.bringToFront();
  await tab.press("Close");
  await shareNoise(1_050_000);
  await tab.shows("dialog", /does not fit in a link.*Firefox/);
});

test("a fix is undone from where the click has left the focus", async (t) => {
  const text = "%one = arith.constant 1 : i32\n%b = arith.addi %one, %onee : i32";
  const tab = await openTab(t, (await newSite(t)).url + linkTo(text));
  await tab.press("Replace with");
  await tab.shows(".verdict", /· verified/);
  await tab.chord("z");
  await eventually(async () => assert.equal(await tab.text(), text));
});
