import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, exampleText, openApp, phone } from "./harness.mjs";

const small = `tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %x, %c0 = Placeholder device("/cpu:0") name("x") {dtype = f32} : () -> (tensor<*xf32>)
  %a, %c1 = Abs(%x) device("/device:CPU:0") name("a") {T = f32} : (tensor<*xf32>) -> (tensor<*xf32>)
  %n, %c2 = Neg(%a) device("/gpu:0") assigned_device("/job:j/replica:0/task:0/gpu:0") name("n") {T = f32} : (tensor<*xf32>) -> (tensor<*xf32>)
  %c3 = NoOp [%c2] name("<b>done</b>")
}`;
const resnet = exampleText("resnet50.assigned.tfg.mlir");

const op = (app, kind) => app.page.locator(`[data-op="${kind}"]`);
const group = (app, title) => app.page.locator(`[data-group="${title}"]`);
const selected = (app) => app.page.locator(".graph-mark[aria-current]");
const legend = (app) => app.page.getByRole("list", { name: "Legend" });
const camera = (app) => app.page.locator(".graph-canvas > g").getAttribute("transform");
const scale = async (app) => Number(/scale\((.*)\)/.exec(await camera(app))[1]);

async function openGraph(t, options) {
  const app = await openApp(t, options);
  await app.page.locator(".graph-mark").first().waitFor();
  return app;
}

async function assertInView(app, locator) {
  const [view, box] = [await app.page.locator(".graph-canvas").boundingBox(), await locator.boundingBox()];
  const within = (start, size) => view[start] <= box[start] && box[start] + box[size] <= view[start] + view[size];
  assert.ok(within("x", "width") && within("y", "height"), `${JSON.stringify(box)} is outside ${JSON.stringify(view)}`);
}

test("a small graph shows its ops, their devices and its kinds of edge", async (t) => {
  const app = await openGraph(t, { text: small });
  assert.equal(await app.page.locator("[data-op]").count(), 4);
  assert.equal(await op(app, "tfg.Placeholder").getAttribute("data-device"), "/device:CPU:0");
  assert.equal(await op(app, "tfg.NoOp").getAttribute("data-device"), null);
  assert.deepEqual(await op(app, "tfg.NoOp").locator("text").allTextContents(), ["tfg.NoOp", "<b>done</b>"]);
  assert.deepEqual(await op(app, "tfg.Neg").locator("text").allTextContents(), ["tfg.Neg", "GPU:0", "n"]);
  assert.equal(await app.page.locator("[data-edge=control]").count(), 1);
  assert.match(await app.page.locator("[data-crossing] > title").textContent(), /^tfg.Abs → tfg.Neg/);
  assert.match(await legend(app).textContent(), /CPU:02GPU:01no device/);
  await app.assertAccessible();
});

test("the switch of devices changes the boxes and the stripe in the gutter", async (t) => {
  const app = await openGraph(t, { text: small });
  const stripes = () => app.page.locator(".device-gutter [title]").evaluateAll((all) => all.map(({ title }) => title));
  await app.page.getByRole("radio", { name: "Requested" }).check();
  await app.page.locator('[data-op="tfg.Neg"][data-device="/device:GPU:0"]').waitFor();
  await eventually(async () => assert.deepEqual(await stripes(), ["/device:CPU:0", "/device:CPU:0", "/device:GPU:0"]));
  await app.page.getByRole("radio", { name: "Assigned" }).check();
  await app.page.locator('[data-op="tfg.Abs"]:not([data-device])').waitFor();
  await eventually(async () => assert.deepEqual(await stripes(), ["/job:j/replica:0/task:0/device:GPU:0"]));
});

test("the selection goes both ways", async (t) => {
  const app = await openGraph(t, { text: small });
  await op(app, "tfg.Neg").click();
  assert.equal((await app.cursor()).head, small.indexOf("Neg"));
  await app.selectText('name("a")');
  await eventually(async () => assert.equal(await selected(app).getAttribute("data-op"), "tfg.Abs"));
});

test("a box can be clicked before the graph has caught up with an edit", async (t) => {
  const app = await openGraph(t, { text: small });
  const comment = "// typed just now\n";
  await app.editor.evaluate((content, insert) => {
    content.cmTile.root.view.dispatch({ changes: { from: 0, insert } });
    document.querySelector('[data-op="tfg.Neg"]').dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }, comment);
  assert.equal((await app.cursor()).head, (comment + small).indexOf("Neg"));
});

test("the graph can be coloured by an attribute, and the legend dims the rest", async (t) => {
  const app = await openGraph(t, { text: small });
  await app.page.getByLabel("Colour by").selectOption("T");
  await legend(app).getByRole("button", { name: /^f32/ }).click();
  await eventually(async () => assert.equal(await app.page.locator("[data-op][data-dimmed]").count(), 2));
  assert.equal(await op(app, "tfg.Abs").getAttribute("data-device"), "/device:CPU:0");
});

test("an edit keeps the viewport, and one of an attribute lays out nothing", async (t) => {
  const app = await openGraph(t, {
    text: small,
    prepare: (page) =>
      page.addInitScript(() => {
        const { postMessage } = Worker.prototype;
        window.layouts = 0;
        Worker.prototype.postMessage = function (message, ...rest) {
          if (message.argumentList?.[0]?.value?.boxes) window.layouts++;
          postMessage.call(this, message, ...rest);
        };
      }),
  });
  await app.button("Zoom out").click();
  await app.selectText("/device:CPU:0");
  await selected(app).waitFor();
  const before = await camera(app);
  await app.page.keyboard.insertText("/device:CPU:7");
  await app.page.locator('[data-op][data-device="/device:CPU:7"]').waitFor();
  assert.equal(await camera(app), before);
  assert.equal(await app.page.evaluate(() => window.layouts), 1);
});

test("renaming the function keeps the viewport", async (t) => {
  const app = await openGraph(t, { text: exampleText("two-devices.mlir") });
  await app.selectText("classify", "func.func");
  await app.page.getByRole("region", { name: "Inspector" }).getByText("sym_name").waitFor();
  await app.button("Zoom out").click();
  const before = await camera(app);
  await app.editor.focus();
  await app.page.keyboard.insertText("label");
  await app.replace("%odds,", "%scores,");
  await group(app, "@label").waitFor();
  await eventually(async () =>
    assert.equal(await app.page.locator("[data-edge] > title", { hasText: "tf.Softmax →" }).count(), 0),
  );
  assert.equal(await camera(app), before);
});

test("broken text draws what could be read, and empty text says what to do", async (t) => {
  const app = await openGraph(t, {
    text: small.replace("Neg(%a)", "Neg(%gone)").replace("{dtype = f32}", "{dtype = }"),
  });
  assert.equal(await app.page.locator("[data-op]").count(), 4);
  assert.equal(await op(app, "tfg.Neg").getAttribute("data-problem"), "error");
  assert.match(await app.page.locator(".graph-undefined").textContent(), /%gone/);
  await app.setText(" ");
  await app.page.getByText("No ops to draw yet").waitFor();
});

test("mouse and keyboard pan, zoom, fit and select", async (t) => {
  const app = await openGraph(t, { text: small });
  const { mouse, keyboard } = app.page;
  const fitted = await camera(app);
  const start = await op(app, "tfg.Abs").boundingBox();
  await mouse.move(start.x + 50, start.y + 20);
  await mouse.down();
  await mouse.move(start.x + 90, start.y + 50);
  await mouse.up();
  assert.equal(Math.round((await op(app, "tfg.Abs").boundingBox()).x - start.x), 40);
  assert.equal(await selected(app).count(), 0);
  const before = await scale(app);
  await mouse.wheel(0, 200);
  await eventually(async () => assert.ok((await scale(app)) < before));

  await op(app, "tfg.Abs").focus();
  await keyboard.press("0");
  assert.equal(await camera(app), fitted);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  assert.equal((await app.cursor()).head, small.indexOf("Neg"));
});

test("on a phone a tap selects and two fingers zoom", async (t) => {
  const app = await openGraph(t, { text: small, ...phone });
  await op(app, "tfg.Abs").tap();
  await selected(app).waitFor();
  const before = await scale(app);
  const { x, y } = await app.page.locator(".graph-canvas").boundingBox();
  const session = await app.page.context().newCDPSession(app.page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((dx) => ({ x: x + dx, y: y + 60 })) });
  await touch("touchStart", 150, 200);
  await touch("touchMove", 100, 250);
  await touch("touchEnd");
  await eventually(async () => assert.ok((await scale(app)) > 2 * before));
});

test("ResNet-50 opens on a readable overview, whose groups stay open across edits", async (t) => {
  const app = await openGraph(t, { text: resnet });
  assert.ok((await app.page.locator("[data-op], [data-group]").count()) <= 48);
  assert.ok((await scale(app)) > 0.65);
  await assertInView(app, app.page.locator("[data-op][data-device]").first());
  assert.match(await group(app, "conv4*").locator("title").textContent(), /ops: \/job:worker\/replica:0\/task:2/);

  await group(app, "conv2*").click();
  await group(app, "conv2_block1*").waitFor();
  await app.replace("2129", "2130");
  await app.replace('name("probabilities")', 'name("odds")');
  await app.page.locator("[data-op]", { hasText: "odds" }).waitFor();
  assert.equal(await group(app, "conv2*").getAttribute("aria-expanded"), "true");
  await app.button("Back to the overview").click();
  await group(app, "conv2_block1*").waitFor({ state: "detached" });
});

test("a problem marks its closed group, and opens the way to a folded op", async (t) => {
  const app = await openGraph(t, {
    text: resnet.replace('shared_name = "conv4_block3_2_conv/bias"', "$&, _x = 300 : i8"),
  });
  assert.equal(await group(app, "conv4*").getAttribute("data-problem"), "error");
  await app.page.keyboard.press("F8");
  await eventually(async () => {
    assert.equal(await selected(app).getAttribute("data-chip"), "tfg.VarHandleOp");
    assert.equal(await selected(app).getAttribute("data-problem"), "error");
    await assertInView(app, selected(app));
  });
});

test("grouping by device shows the transfers between devices", async (t) => {
  const app = await openGraph(t, { text: resnet });
  await app.page.getByLabel("Group by").selectOption("device");
  await eventually(async () => assert.equal(await app.page.locator("[data-group][data-device]").count(), 6));
  const edges = await app.page.locator("[data-crossing] > title").allTextContents();
  assert.ok(edges.some((title) => title.startsWith("ps/task:1 → worker/task:2")));
});

test("a layout worker that fails to load is reported and can be tried again", async (t) => {
  const app = await openApp(t, {
    text: small,
    prepare: (page) => page.route("**/layout.worker.js", (route) => route.abort()),
  });
  await app.page.getByText("The graph could not be drawn").waitFor();
  await app.page.unrouteAll();
  await app.button("Try again").click();
  await op(app, "tfg.Abs").waitFor();
});

test("keys pressed while the search is on its way go to the search, and not to the text", async (t) => {
  const held = [];
  const prepare = (page) => page.route("**/search-*.js", (route) => held.push(route));
  const app = await openApp(t, { text: small, prepare });
  const { page } = app;
  await app.editor.press("ControlOrMeta+k");
  await page.keyboard.type("op:abs\n");
  await eventually(() => assert.ok(held.length > 0));
  await page.route("**/search-*.js", (route) => route.continue());
  for (const route of held) await route.continue();
  await page.getByText("1 of 1 found").waitFor();
  await page.keyboard.type(" x");
  assert.equal(await page.getByRole("combobox", { name: "Find an op" }).inputValue(), "op:abs x");
  assert.equal(await app.text(), small);
});
