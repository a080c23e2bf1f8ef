import assert from "node:assert/strict";
import test from "node:test";
import { eventually, openApp } from "./harness.mjs";

const view = "attributes";
const detailsOf = (app) => app.page.getByRole("region", { name: "Selected attribute or type" });
const scratch = (app, text) => app.page.getByLabel("Scratch line", { exact: true }).fill(text);
const rowsOf = (app) => app.page.locator(".virtual-table tbody tr[aria-rowindex]");
const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const hasTexts = (locator, texts) => eventually(async () => assert.deepEqual(await locator.allInnerTexts(), texts));

test("a constant that its op cannot read is still shown, with the invariant that it breaks", async (t) => {
  const app = await openApp(t, { text: "%m = arith.constant dense<[1, 2, 3]> : tensor<2xi32>", view: "attributes" });
  await app.selectText("dense");
  await shows(detailsOf(app), /dense<\[1, 2, 3\]>.*The literal has the shape of its type\.\s+the literal has shape 3/s);
});

test("the view follows the cursor, and says which invariants hold and which fails", async (t) => {
  const app = await openApp(t);
  await app.showTab("Attributes");
  await app.selectText("dense<[0.1");
  await hasTexts(app.page.locator(".grid tbody td"), ["0.1", "-0.5", "2"]);
  await shows(detailsOf(app), /builtin\.dense.*ElementsAttr.*dialect\s+builtin\s+type\s+tensor<3xf32>/s);
  await app.page.locator("[data-outcome=holds]").first().waitFor();
  assert.equal(await app.page.locator("[data-outcome=fails]").count(), 0);

  await app.replace("2.0", "2.0, 3.0");
  await app.page.locator("[data-outcome=fails] button").click();
  await app.dialog.getByRole("heading", { name: "dense-shape-mismatch" }).waitFor();
  assert.equal(await app.page.locator("[data-outcome=holds]").count(), 0);
});

test("a float shows its exact value and rounding error, even beyond a double's reach", async (t) => {
  const app = await openApp(t, { text: "", view });
  await scratch(app, "0.1 : bf16");
  await shows(detailsOf(app), /stored\s+0\.10009765625\s+rounding error\s+9\.76562…e-5/);
  await scratch(app, "0.1 : f64");
  await shows(
    detailsOf(app),
    /0\.1000000000000000055511151231257827021181583404541015625\s+rounding error\s+5\.55111…e-18/,
  );
  await scratch(app, "-1536.0 : f16");
  await shows(detailsOf(app), /stored\s+-1536\s+rounding error\s+none/);
});

test("a large tensor is a heat map that can be sliced", async (t) => {
  const app = await openApp(t, { text: "", view });
  const slices = [1, 2].map((value) => `[${Array(40).fill(`[${Array(40).fill(value)}]`)}]`);
  await scratch(app, `dense<[${slices}]> : tensor<2x40x40xi8>`);
  await shows(detailsOf(app), /least 1\s+greatest 2/);
  await app.page.getByLabel("axis 0").fill("1");
  await app.page.getByLabel("axis 2").fill("8");
  await app.page.locator(".grid.heat tbody td").first().hover();
  await shows(app.page.locator(".grid-readout"), /\[1, 0, 8\] → 2/);
});

test("a map is tried on other symbols, a number line on other values, and a part becomes the subject", async (t) => {
  const app = await openApp(t, { text: "", view });
  await scratch(app, "affine_map<(i)[n] -> (i * n)>");
  await app.page.getByLabel("n =").fill("10");
  await hasTexts(app.page.locator(".grid tbody td"), ["0", "10", "20", "30", "40", "50"]);

  await scratch(app, "{weights = !quant.uniform<u8:f32, 0.5:10>}");
  await app.page
    .getByRole("list", { name: "Parts" })
    .getByRole("button", { name: /^weights/ })
    .click();
  await app.page.getByRole("slider", { name: "Stored value" }).fill("14");
  await shows(app.page.locator(".number-line"), /-5\s+real 2\s+122\.5/);
});

test("two spellings share a row of the uniquing table, which highlights and visits their uses", async (t) => {
  const text = '"my.op"() {a = 16 : i32, b = 0x10 : i32, c = 17 : i32} : () -> ()';
  const app = await openApp(t, { text, view });
  const row = rowsOf(app).filter({ hasText: "also written 0x10 : i32" }).getByRole("button");
  await row.click();
  await eventually(async () =>
    assert.equal((await app.page.locator(".cm-highlighted").allInnerTexts()).join("|"), "16 : i32|0x10 : i32"),
  );
  await shows(detailsOf(app), /2 uses in the document/);
  await row.click();
  await eventually(async () => assert.equal((await app.cursor()).from, text.indexOf("0x10")));
});

test("the table of ops keeps few rows in the page, sorts, filters, selects and colours the graph", async (t) => {
  const text = Array.from(
    { length: 5000 },
    (_, i) => `"my.op"() {size = ${i}, odd = ${i % 2 === 1}} : () -> ()\n`,
  ).join("");
  const app = await openApp(t, { text, view });
  await app.page.getByRole("radio", { name: "Ops" }).check();
  await shows(app.page.locator(".table-summary"), /5,000 ops/);
  await app.page.locator(".virtual-table").evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await shows(rowsOf(app).last(), /4999 : i64/);
  assert.ok((await rowsOf(app).count()) < 120);

  await app.selectText("2500");
  await shows(app.page.locator("tr[aria-current=true]"), /2500 : i64/);

  await app.button("size").click();
  await app.button("size").click();
  await app.page.getByLabel("Filter the table").fill("odd=false");
  await shows(rowsOf(app).first(), /4998 : i64/);

  await app.page.locator(".virtual-table").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await app.page.keyboard.press(key);
  assert.equal((await app.cursor()).from, text.indexOf("4996"));

  await app.button("Colour the graph by odd").click();
  await shows(app.page.getByRole("list", { name: "Legend" }), /true/);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in any picture or table, when ${colorScheme}`, async (t) => {
    const app = await openApp(t, { colorScheme });
    await app.showTab("Attributes");
    await app.page.getByRole("radio", { name: "Ops" }).check();
    for (const sample of ["Float", "Integer", "Sparse", "Shape", "Quantized", "Affine map", "One storage", "Broken"]) {
      await app.choose("Try", new RegExp(`^${sample}`));
      await app.page.getByRole("heading", { name: "Invariants" }).waitFor();
      await app.assertAccessible();
    }
  });
}

test("values that differ look different, and one that is rounded says so", async (t) => {
  const app = await openApp(t, { text: "", view });
  const cells = app.page.locator(".grid-scroller tbody td");
  const readout = app.page.locator(".grid-readout");
  const cases = {
    "dense<[[10001.0, 10002.0], [10003.0, 10004.0]]> : tensor<2x2xf32>": ["10001", "10002", "10003", "10004"],
    "sparse<[[0], [2]], [1.00001, 1.00002]> : tensor<3xf32>": ["1.00001", "0", "1.00002"],
    "dense<[16777216.0, 16777218.0]> : tensor<2xf32>": ["16777216", "16777218"],
    "dense<[9007199254740992, 9007199254740993]> : tensor<2xi64>": ["9007199254740992", "9007199254740993"],
    "dense<[0.1234511111, 0.1234622222]> : tensor<2xf64>": ["≈0.12345", "≈0.12346"],
    "dense<[-0.0, 0.0]> : tensor<2xf16>": ["-0", "0"],
    "dense<[0.123456789, 0.5]> : tensor<2xf64>": ["≈0.1235", "0.5"],
  };
  for (const [text, expected] of Object.entries(cases)) {
    await scratch(app, text);
    await hasTexts(cells, expected);
    const least = text.startsWith("sparse") ? "0" : expected[0];
    assert.deepEqual((await readout.innerText()).split(/\s+/), ["least", least, "greatest", expected.at(-1)]);
  }
  await cells.first().hover();
  await shows(readout, /\[0\] → 0\.123456789$/);

  await scratch(app, `dense<[1.0, 0x3FFF${"0".repeat(27)}1]> : tensor<2xf128>`);
  await eventually(async () => assert.match((await cells.allInnerTexts()).join(), /^1,(1\.0{33}\d+|0x3FFF0+1)$/));

  await scratch(app, `dense<[${Array.from({ length: 100 }, (_, at) => 1e6 + at)}]> : tensor<100xi32>`);
  await app.page.locator(".grid.heat").waitFor();
  const colours = await cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).backgroundColor));
  assert.equal(new Set(colours).size, 100);
});

test("an affine map is drawn with the names in the text, also through an alias", async (t) => {
  const text = `#a = affine_map<(row, col)[n] -> (row * n + col)>
#b = affine_map<(y, x)[w] -> (y * w + x)>
#c = #b
"my.op"() {first = #a, second = #c, set = affine_set<(k) : (k - 2 >= 0)>} : () -> ()`;
  const app = await openApp(t, { text, view });
  await app.selectText("#a", "first");
  await shows(detailsOf(app), /\(row, col\)\[n\].*n =.*row ╲ col.*stored as\s+affine_map<\(d0, d1\)\[s0\]/s);
  await app.selectText("#c", "second");
  await shows(detailsOf(app), /w =.*y ╲ x/s);
  await app.selectText("affine_set");
  await shows(detailsOf(app), /k = 0\s+k = 1/);
});
