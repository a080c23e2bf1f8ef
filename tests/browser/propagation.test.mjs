import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const shows = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const region = (app, name = "Sharding") => app.page.getByRole("region", { name, exact: true });
const hint = (app, text) => app.page.locator(`.inlay-hint[data-text="${text}"]`).first();

const T = "tensor<8x8xf32>";
const calls = `sdy.mesh @grid = <["data"=2, "model"=4]>
func.func private @shared(%v: ${T}) -> ${T} {
  %inner = stablehlo.tanh %v : ${T}
  return %inner : ${T}
}
func.func @main(
    %a: ${T} {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {}]>},
    %b: ${T} {sdy.sharding = #sdy.sharding<@grid, [{}, {"model"}]>}) -> (${T}, ${T}) {
  %first = call @shared(%a) : (${T}) -> ${T}
  %second = call @shared(%b) : (${T}) -> ${T}
  %opaque = stablehlo.custom_call @kernel(%second) : (${T}) -> ${T}
  return %first, %opaque : ${T}, ${T}
}
`;

test("an inferred sharding stands beside the text, and its picture leads back to the written one", async (t) => {
  const app = await openApp(t, { fragment: "#example=jax" });
  await app.selectText("stablehlo.dot_general");
  const picture = region(app);
  await shows(picture, /inferred\s+Rows split over data, columns split over model/);
  assert.equal(await picture.getByLabel("Split rows over").count(), 0);
  await hint(app, "[data, model]").waitFor();
  assert.equal(await app.text(), exampleText("jax-mlp.sdy.generic.mlir"));

  await picture.getByText(/Rows split over data, because of/).click();
  await app.assertAccessible(".inspector");
  await picture.getByRole("button", { name: /Written for rows on/ }).click();
  await picture.getByLabel("Split rows over").waitFor();
  assert.doesNotMatch(await picture.innerText(), /inferred/);
});

test("a function's value is shown at the call that is picked, and an op with no rule is named", async (t) => {
  const app = await openApp(t, { text: calls });
  await app.selectText("%inner =");
  const picture = region(app);
  await shows(picture, /Rows split over data, columns whole/);
  await hint(app, "[data, *] or other").waitFor();
  await picture.getByLabel("Call or use").selectOption("Call on line 10: [*, model]");
  await shows(picture, /Rows whole on every device, columns split over model[\s\S]*because of the sharding on %b/);

  await app.selectText("%opaque =");
  await shows(picture, /Not known: a sharding might reach it through 'stablehlo.custom_call'/);
  await app.showTab("Devices");
  await shows(region(app, "Where propagation stops"), /stops at 1 op[\s\S]*no rule\s+line 11/);
});
