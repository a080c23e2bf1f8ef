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
  assert.equal(
    await app.text(),
    text.replace("/cpu:1", "/device:CPU:0").replace("Exp(%n)", '$& device("/device:CPU:0")'),
  );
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
