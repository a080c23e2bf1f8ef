import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, linkTo, openApp, phone } from "./harness.mjs";

const text = `tfg.graph #tf_type.version<producer = 2129, min_consumer = 0> {
  %w, %c0 = VarHandleOp device("/cpu:0") name("net/w") {dtype = f32, shape = #tf_type.shape<4>} : () -> (tensor<!tf_type.resource>)
  %r, %c1 = ReadVariableOp(%w) name("net/read") {dtype = f32} : (tensor<!tf_type.resource>) -> (tensor<4xf32>)
  %n, %c2 = Neg(%r) device("/cpu:1") name("loss") {T = f32} : (tensor<4xf32>) -> (tensor<4xf32>)
  %e, %c3 = Exp(%n) name("report") {T = f32} : (tensor<4xf32>) -> (tensor<4xf32>)
}
`;

const card = (app, name) => app.page.getByRole("region", { name, exact: true });
const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const opsOn = (app, device, ops) =>
  shows(app.page.locator(`.devices [data-device$="${device}"]`), new RegExp(`\\s${ops} op`));
const openWhatIf = (t, options) =>
  openApp(t, { fragment: linkTo({ text, view: "devices", devices: { place: true } }), ...options });

test("a colocation conflict is explained, and mended from the view", async (t) => {
  const app = await openApp(t, { text });
  await app.showTab("Devices");
  await app.page.getByRole("radio", { name: "What if" }).check();
  await opsOn(app, "CPU:1", 1);

  await app.replace("T = f32", 'T = f32, _class = ["loc:@net/read"]', 'name("loss")');
  const fault = card(app, "Placement fails");
  await eventually(async () =>
    assert.deepEqual(await fault.getByRole("listitem").allInnerTexts(), [
      "loss asks for /cpu:1",
      'It is colocated by "loc:@net/read" with net/read',
      "net/read must be with the resource that it takes from net/w",
      "net/w holds state, and asks for /cpu:0",
    ]),
  );
  await app.assertAccessible();
  await fault.getByRole("link", { name: "net/w" }).first().click();
  assert.equal((await app.cursor()).head, text.indexOf("VarHandleOp"));

  const clashing = await app.text();
  await app.button("Move net/w to /cpu:1").click();
  await fault.waitFor({ state: "detached" });
  assert.equal(await app.text(), clashing.replace("/cpu:0", "/cpu:1"));
  await opsOn(app, "CPU:1", 3);

  await app.undo();
  await app.button("Allow soft placement").click();
  await shows(card(app, "Requested against assigned"), /1 request not met/);
  assert.equal(await app.text(), clashing);
});

test("the devices, soft placement and CPU-only kinds change the placement, and the link carries them", async (t) => {
  const app = await openWhatIf(t);
  await shows(card(app, "What if"), /GPU or TPU kernels is not known/);
  await app.page.getByLabel("Device to add").fill("gpu 0!");
  await app.button("Add device").click();
  await shows(card(app, "Devices"), /Not added.*not a device name/);
  await app.page.getByLabel("Device to add").fill("GPU:0");
  await app.button("Add device").click();
  await opsOn(app, "GPU:0", 1);
  await app.page.getByLabel("Mark a kind of op as CPU-only").selectOption("Exp");
  await opsOn(app, "GPU:0", 0);
  await app.button("Remove CPU:1").click();
  await shows(card(app, "Placement fails"), /'loss' needs '\/device:CPU:1'/);
  await app.page.getByLabel("Soft placement").check();
  await opsOn(app, "GPU:0", 1);

  const received = await openApp(t, { fragment: await app.share() });
  await opsOn(received, "GPU:0", 1);
  assert.equal(await card(received, "Devices").innerText(), await card(app, "Devices").innerText());
  await received.button("Unmark Exp").click();
  await opsOn(received, "GPU:0", 2);
});

test("a cell selects its edges, and moving a scope removes the transfer", async (t) => {
  const app = await openWhatIf(t);
  await app.page.getByTitle("CPU:0 to CPU:1: 1 edge, 16 B").click();
  const edges = app.page.getByRole("list", { name: "Edges" });
  await shows(edges, /net\/read → loss/);
  await shows(card(app, "Why there?"), /loss asks for \/cpu:1/);

  await edges.getByRole("link", { name: "net/read" }).click();
  await app.page.getByLabel("What to move").selectOption("all in net/ (2 ops)");
  await app.page.getByLabel("Where to move it").selectOption({ label: "to CPU:1" });
  await app.button("Move").click();
  await opsOn(app, "CPU:1", 3);
  await shows(card(app, "Transfers"), /^Transfers\s+1 edge/);
  await app.undo();
  assert.equal(await app.text(), text);
});

test("the ops in a selection of text move together", async (t) => {
  const app = await openApp(t, { text, view: "devices" });
  await app.selectText(text.slice(text.indexOf("%n,"), text.indexOf('name("report")')));
  await app.page.getByLabel("What to move").selectOption("the 2 selected ops");
  await app.page.getByLabel("Where to move it").selectOption({ label: "to CPU:0" });
  await app.button("Move").click();
  await opsOn(app, "CPU:0", 3);
  assert.equal(await app.text(), text.replace("/cpu:1", "/cpu:0").replace("Exp(%n)", '$& device("/cpu:0")'));
});

test("a TPU cluster shows its replicas and its outside-compiled ops, on a phone in the dark", async (t) => {
  const cluster = exampleText("tpu-replicate.cluster.tf.mlir");
  const app = await openApp(t, { text: cluster, view: "devices", colorScheme: "dark", ...phone });
  await shows(card(app, "TPU clusters"), /2 replicas.*tf\.MatMul.*Outside compilation.*tf\.Log1p/s);
  await app.assertAccessible();
});

test("a link whose what-if makes no sense still opens", async (t) => {
  const devices = { place: true, list: ["<b>", 7], soft: "yes", cpuOnly: null };
  const app = await openApp(t, { fragment: linkTo({ text, view: "devices", devices }) });
  await shows(card(app, "Placement fails"), /'<b>', which is not a device name/);
  await app.button("Reset").click();
  await card(app, "Placement fails").waitFor({ state: "detached" });
});

const legend = (app) => app.page.getByRole("list", { name: "Legend" });
const entries = async (app) =>
  (await legend(app).getByRole("button").allInnerTexts()).map((it) => it.replace(/\s+/g, " "));
const legendIs = (app, expected) => eventually(async () => assert.deepEqual(await entries(app), expected));
const status = (app) => app.page.locator(".devices-toolbar [role=status]");
const laptop = { viewport: { width: 1280, height: 800 } };
const assigned = exampleText("mlp.assigned.tfg.mlir");

test("What if lists what moved and colours the graph, and Apply gives what it showed, arguments included", async (t) => {
  const text = `func.func @f(%x: tensor<4xf32> {tf.device = "/gpu:1"} loc("x"), %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.AddV2"(%x, %y) {device = "/gpu:1"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Neg"(%0) {device = "/cpu:0"} : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tf.Exp"(%1) : (tensor<4xf32>) -> tensor<4xf32> // stays
  return %2 : tensor<4xf32>
}`;
  const devices = { place: true, list: ["CPU:0", "GPU:0"], soft: true };
  const app = await openApp(t, { fragment: linkTo({ text, view: "devices", devices }), ...laptop });
  await shows(status(app), /2 edges between.*1 op and 1 argument moved · 1 op and 1 argument newly placed/);
  await shows(card(app, "Moved"), /GPU:1\s+→ GPU:0.*\bx\b.*%0.*no device\s+→ GPU:0.*%y.*%2/s);
  const transfers = await card(app, "Transfers").innerText();
  await app.assertAccessible();

  await app.button("Show in the graph").click();
  const shown = ["CPU:0 1", "GPU:0 2", "⇄ across devices 2"];
  await legendIs(app, shown);
  await app.assertAccessible();
  await card(app, "What if").getByRole("button", { name: "Apply" }).dblclick();
  await card(app, "What if").waitFor({ state: "detached" });
  const on = (device) => `"/job:localhost/replica:0/task:0/device:${device}"`;
  assert.equal(
    await app.text(),
    text
      .replaceAll('"/gpu:1"', on("GPU:0"))
      .replace('"/cpu:0"', on("CPU:0"))
      .replace("%y: tensor<4xf32>", `$& {tf.device = ${on("GPU:0")}}`)
      .replace('"tf.Exp"(%1)', `$& {device = ${on("GPU:0")}}`),
  );
  await legendIs(app, shown);
  await app.showTab("Devices");
  await eventually(async () => assert.equal(await card(app, "Transfers").innerText(), transfers));
  await app.undo();
  assert.equal(await app.text(), text);
});

test("Why there? tells of a colocation that fails, and As written forgets the what-if", async (t) => {
  const text = assigned.replace('name("output/matmul") {', '$&_class = ["loc:@hidden/Relu"], ');
  const devices = { place: false, list: ["CPU:0"], soft: true };
  const app = await openApp(t, { fragment: linkTo({ text, view: "devices", devices }) });
  await app.selectText('name("output/matmul")');
  await shows(card(app, "Why there?"), /colocated by "loc:@hidden\/Relu".*the placer refuses the graph/s);
  assert.doesNotMatch(await card(app, "Why there?").innerText(), /Soft placement/);
});

test("an answer says that it leaves out a colocation with an op that has lost its name", async (t) => {
  const text = '"tf.NoOp"() {device = "/cpu:1"} : () -> ()\n"tf.NoOp"() {_class = ["loc:@w"]} : () -> ()';
  const app = await openApp(t, { fragment: linkTo({ text, view: "devices", devices: { place: true } }) });
  await app.selectText("/cpu:1");
  for (const name of ["What if", "Why there?"]) await shows(card(app, name), /leaves out colocation with 'w'/);
});

test("the counts agree with the legend, and between As written and What if", async (t) => {
  const pir = await openApp(t, { text: exampleText("network.pir") });
  await shows(legend(pir), /no device/);
  const lacking = (await entries(pir)).find((entry) => entry.startsWith("no device")).match(/\d+/)[0];
  await pir.showTab("Devices");
  await shows(card(pir, "Devices"), new RegExp(`\\s${lacking} ops have no device`));

  const app = await openApp(t, { text: exampleText("mlp.launch.tf.mlir"), view: "devices" });
  const total = async () =>
    (await app.page.locator(".devices-leaf .devices-count").allInnerTexts()).reduce(
      (sum, it) => sum + Number.parseInt(it, 10),
      0,
    );
  await eventually(async () => assert.equal(await total(), 20));
  await app.page.getByRole("radio", { name: "What if" }).check();
  await shows(status(app), /0 ops moved · 4 ops and 1 argument newly placed/);
  assert.equal(await total(), 24);
});

test("requests that the placer refuses are not met, and cannot be applied", async (t) => {
  const devices = { place: true, list: ["CPU:0"] };
  const app = await openApp(t, { fragment: linkTo({ text, view: "devices", devices }) });
  await shows(card(app, "Requested against assigned"), /1 request not met.*no device\s+refused/s);
  assert.equal(await app.button("Apply").isDisabled(), true);
  await app.page.getByLabel("Device to add").fill("banana");
  await app.button("Add device").click();
  await shows(card(app, "Devices"), /Not added.*'banana'/);
  await app.page.getByLabel("Device to add").fill("gpu:0");
  await app.button("Add device").click();
  await opsOn(app, "device:GPU:0", 1);
});

test("Move offers another device first and spells it as the text does, and the legend keeps it as one", async (t) => {
  const app = await openApp(t, { text: assigned, view: "devices" });
  await app.selectText("Relu(");
  const where = app.page.getByLabel("Where to move it");
  await eventually(async () =>
    assert.deepEqual(await where.locator("option").allInnerTexts(), ["to CPU:1", "stay on CPU:0", "to no request"]),
  );
  await app.button("Move").click();
  await eventually(async () => assert.match(await app.text(), /device\("\/device:CPU:1"\) name\("hidden\/Relu"\)/));
  await shows(status(app), /^2 devices/);
  await app.showTab("Graph");
  await shows(legend(app), /^CPU:0\s+\d+\s+CPU:1\s+\d+\s+(data|⇄)/);
});

test("a click on ⇄ selects the use that crosses, and the legend goes through them all", async (t) => {
  const app = await openApp(t, {
    text: text.replace("Exp(%n)", '$& device("/cpu:0")').replace("ReadVariableOp(%w)", '$& device("/cpu:0")'),
  });
  const written = await app.text();
  const uses = [written.indexOf("%r)"), written.indexOf("%n)")];
  const cursorIsAt = (offset) => eventually(async () => assert.equal((await app.cursor()).head, offset));
  await app.page.locator(".graph-badge").last().click();
  await cursorIsAt(uses[1]);
  await app.page.locator(`[data-op="tfg.Exp"][aria-current]`).waitFor();
  for (const use of uses) {
    await legend(app)
      .getByRole("button", { name: /across devices/ })
      .click();
    await cursorIsAt(use);
  }
});

test("the matrix has the whole width until an op is selected, and on a phone a cell's edges come into view", async (t) => {
  const text = exampleText("resnet50.assigned.tfg.mlir");
  const app = await openApp(t, { text, view: "devices", ...laptop });
  const matrix = app.page.locator(".devices-matrix");
  assert.equal(await matrix.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);

  const small = await openApp(t, { text, view: "devices", ...phone });
  await small.page.locator(".devices-matrix button").first().tap();
  await card(small, "Why there?").waitFor();
  await eventually(async () => {
    const pane = await small.page.locator(".devices-main").boundingBox();
    const first = await small.page.getByRole("list", { name: "Edges" }).getByRole("listitem").first().boundingBox();
    assert.ok(first.y >= pane.y && first.y + first.height <= pane.y + pane.height);
  });
});
