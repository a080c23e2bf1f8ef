// Present mode, embeds, and a room that is served over plain HTTP.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import test from "node:test";
import { encode } from "uqr";
import { App } from "./app.mjs";
import { eventually, linkTo, openApp, phone, siteUrl } from "./harness.mjs";
import { launchBrowser } from "./site.mjs";

const typeSize = (app) => app.editor.evaluate((content) => Number.parseFloat(getComputedStyle(content).fontSize));

/** Reads the picture back, square by square. */
async function assertQrCodeOf(app, link) {
  const drawn = await app.dialog.getByRole("img", { name: "QR code" }).evaluate((svg) => {
    const range = Array.from({ length: svg.viewBox.baseVal.width }, (_, at) => at + 0.5);
    return range.map((y) => range.map((x) => svg.querySelector("path").isPointInFill(new DOMPoint(x, y))));
  });
  assert.deepEqual(drawn, encode(link, { ecc: "M", border: 4 }).data);
}

test("present mode has large type, steps by arrow keys, and a QR code", async (t) => {
  const app = await openApp(t, { fragment: "#lesson=ssa/1" });
  const { page } = app;
  const atStep = (number) => page.locator(".present-steps", { hasText: `${number} /` }).waitFor();
  await page.getByRole("button", { name: "Keyboard shortcuts" }).click();
  await app.dialog.getByText("While presenting").waitFor();
  await page.keyboard.press("Escape");

  const usual = await typeSize(app);
  await app.button("Present").click();
  await atStep(1);
  assert.equal(await page.getByRole("banner").count(), 0);
  await page.keyboard.press("ArrowRight");
  await atStep(2);
  await app.editor.click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("PageDown");
  await atStep(3);
  await app.settled();
  await app.assertAccessible();

  await app.button("QR code (Q)").click();
  await assertQrCodeOf(app, `${siteUrl}#lesson=ssa/3`);
  await app.assertAccessible();
  await page.keyboard.press("Escape");
  await app.dialog.waitFor({ state: "detached" });

  const noise = Array.from({ length: 2000 }, (_, at) => (at * at * 7919) % 10007).join();
  await page.goto(siteUrl + linkTo({ text: `// ${noise}` }));
  await app.opened("shared.mlir");
  await eventually(async () => assert.equal(await typeSize(app), 1.5 * usual));
  await app.button("QR code (Q)").click();
  await app.dialog.getByText(/does not fit in a QR code: its link is [\d,]+ characters long/).waitFor();
  await app.assertAccessible("dialog");
  await app.button("Close").click();

  await page.goto(`${siteUrl}#example=pipeline`);
  await atStep(1);
  await app.button("Next step").last().click();
  await atStep(2);
  await page.keyboard.press("Escape");
  await app.button("Share").waitFor();
  await eventually(async () => assert.equal(await typeSize(app), usual));
});

test("a phone's header has room for all it holds, and presents too", async (t) => {
  const app = await openApp(t, { ...phone, colorScheme: "dark" });
  for (const width of [890, 770, 390]) {
    await app.page.setViewportSize({ width, height: 780 });
    await eventually(async () => {
      assert.equal(await app.page.getByRole("banner").evaluate((header) => header.scrollWidth), width);
    }, 3000);
  }
  await app.choose("More", "Present");
  await app.button("QR code (Q)").click();
  await assertQrCodeOf(app, `${siteUrl}#example=two-devices`);
  await app.assertAccessible();
});

test("beside a lesson in a small frame, the text and the views take turns", async (t) => {
  const app = await openApp(t, { fragment: "?embed#lesson=devices/2", viewport: { width: 800, height: 480 } });
  const widthOf = async (name) => (await app.page.getByRole("region", { name, exact: true }).boundingBox()).width;
  assert.ok((await widthOf("Lesson")) > 300 && (await widthOf("Editor")) > 450);
  await app.button("The Devices view").click();
  assert.ok((await widthOf("View")) > 450);
  await app.showTab("Text");
  await app.editor.waitFor();
});

test("over plain HTTP a link and an iframe are copied, and the embed leaves its visitor alone", async (t) => {
  let post = "";
  const blog = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(post));
  await once(blog.listen(0, "127.0.0.1"), "listening");
  // Browsers trust the loopback address, but no name that stands for it.
  const browser = await launchBrowser(["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]);
  t.after(() => browser.close().finally(() => blog.close()));
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  const room = siteUrl.replace("127.0.0.1", "room.test");
  const app = new App(page);

  await page.goto(room + linkTo({ name: '"><b>.mlir', text: "func.func @f() {\n  return\n}\n" }));
  await app.settled();
  assert.deepEqual(await page.evaluate(() => [typeof navigator.clipboard, typeof crypto.subtle]), [
    "undefined",
    "undefined",
  ]);
  const pasted = async () => {
    await app.dialog.getByText("Copied to the clipboard.").last().waitFor();
    await page.keyboard.press("Escape");
    await app.editor.press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
    const text = await app.text();
    await app.undo();
    return text;
  };
  assert.equal(room + (await app.share()), await pasted());
  await app.button("Share").click();
  await page.getByRole("button", { name: "Copy as an iframe" }).click();
  await app.dialog.getByText("Copied to the clipboard.").nth(1).waitFor();
  const iframe = await pasted();

  // The second embed has a problem to scroll to, and the third a title to focus.
  const broken = linkTo({ text: `${"\n".repeat(99)}nonsense`, selection: 101 });
  const others = [broken, "#lesson=ssa/3"].map(
    (hash) => `<iframe src="${room}?embed${hash}" width="900" height="400"></iframe>`,
  );
  post = `<input autofocus>${iframe}<div style="height: 2000px"></div>${others.join("")}`;
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, { get: () => reportError(new Error(`${name} was touched`)) });
    }
  });
  await page.goto(`http://blog.test:${blog.address().port}/`);
  const entries = await page.evaluate(() => history.length);
  const [first, second, third] = page
    .mainFrame()
    .childFrames()
    .map((frame) => new App(frame));
  assert.equal(await page.locator("iframe").first().getAttribute("title"), '"><b>.mlir in irpad');
  await first.page.locator('[data-op="func.return"]').waitFor();
  await second.problems.first().waitFor();
  await third.problems.first().waitFor();
  assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement.tagName]), [0, "INPUT"]);
  await first.assertAccessible();

  await first.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("// mine");
  await first.button("Reset").waitFor();
  const link = first.page.getByRole("link", { name: "Open in irpad" });
  await third.button("Next").click();
  await third.page.locator('[aria-current="step"]', { hasText: "4" }).waitFor();
  assert.equal(await page.evaluate(() => history.length), entries);
  assert.deepEqual(faults, []);

  await eventually(async () => {
    const opened = new App(await browser.newPage());
    await opened.page.goto(await link.getAttribute("href"));
    await opened.button("Share").waitFor();
    assert.match(await opened.text(), /\/\/ mine$/);
  });
});
