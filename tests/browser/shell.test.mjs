import assert from "node:assert/strict";
import test from "node:test";
import { eventually, openApp, phone } from "./harness.mjs";

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the page, its menus and its dialogs, when ${colorScheme}`, async (t) => {
    const app = await openApp(t, { colorScheme });
    await app.replace("2.0", "2.0, 3.0");
    await app.page.getByRole("region", { name: "Inspector" }).getByText("tf.Const").first().waitFor();
    await app.assertAccessible();
    for (const name of ["Examples", "Why?", "Share", "Drafts", "Help and shortcuts"]) {
      await app.button(name).first().click();
      await app.dialog.or(app.page.getByRole("menu")).waitFor();
      await app.assertAccessible();
      await app.page.keyboard.press("Escape");
      assert.ok(
        await app
          .button(name)
          .first()
          .evaluate((button) => button === document.activeElement),
        name,
      );
    }
  });
}

test("menus, tabs, panes and help work by keyboard", async (t) => {
  const app = await openApp(t);
  const { keyboard } = app.page;
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await app.opened("jax-train.mlir");

  await keyboard.press("Alt+Shift+1");
  await keyboard.press("ArrowRight");
  assert.equal(await app.page.getByRole("tab").nth(1).getAttribute("aria-selected"), "true");
  await keyboard.press("?");
  await app.dialog.getByText("Next problem").waitFor();
  await keyboard.press("Escape");

  const width = async () => (await app.page.getByRole("region", { name: "Editor" }).boundingBox()).width;
  const before = await width();
  await app.page.getByRole("separator", { name: "Width of the text" }).press("ArrowRight");
  assert.ok((await width()) > before);
});

test("a dragged pane, the colour scheme and the view are there after a reload", async (t) => {
  const app = await openApp(t);
  const handle = app.page.getByRole("separator", { name: "Width of the text" });
  await handle.hover();
  await app.page.mouse.down();
  await app.page.mouse.move(1008, 400);
  await app.page.mouse.up();
  await app.button("Light or dark").click();
  await app.showTab("Attributes");
  await app.page.reload();
  await app.settled();
  assert.equal(await handle.getAttribute("aria-valuenow"), "70");
  assert.equal(await app.page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
  assert.equal(await app.page.getByRole("tab", { selected: true }).innerText(), "Attributes");
});

test("on a phone the tab of the text counts its errors", async (t) => {
  const app = await openApp(t, phone);
  await app.showTab("Text");
  await app.replace("2.0", "2.0, 3.0");
  await eventually(async () => assert.match(await app.page.getByRole("tab", { name: "Text" }).innerText(), /1/));
  await app.assertAccessible();
});

test("on a laptop every example and every tab is in sight, and the graph's tools take one row", async (t) => {
  const app = await openApp(t, { viewport: { width: 1280, height: 720 } });
  const overflows = (it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight;
  const middleOf = async (label) => {
    const { y, height } = await app.page.getByLabel(label).boundingBox();
    return y + height / 2;
  };
  assert.ok(Math.abs((await middleOf("Which device")) - (await middleOf("Colour by"))) < 4);
  await app.button("Examples").click();
  assert.equal(await app.page.getByRole("menu").evaluate(overflows), false);
  await app.page.getByRole("menuitem", { name: "A pass log" }).click();
  await app.page.getByRole("tab", { name: "Diff" }).waitFor();
  await app.showTab("Graph");
  await app.button("Show the inspector").waitFor();
  assert.equal(await app.page.getByRole("tablist").evaluate(overflows), false);
});

test("a phone held sideways shows every button of the graph, and turning it keeps the text in use", async (t) => {
  const app = await openApp(t, { ...phone, viewport: { width: 844, height: 390 } });
  for (const name of ["Find an op", "Export", "Zoom in"]) await app.button(name).click({ trial: true });
  await app.showTab("Text");
  await app.editor.click();
  await app.page.setViewportSize(phone.viewport);
  await app.page.getByRole("tab", { name: "Text", selected: true }).waitFor();
});
