// Takes docs/screenshot.png, the README's picture, from the site that the last build left in dist/.
import { join } from "node:path";
import { App } from "../tests/browser/app.mjs";
import { startSite } from "../tests/browser/site.mjs";
import { root } from "./lib/shell.mjs";

const site = await startSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1440, height: 860 }, reducedMotion: "reduce" });
  await page.goto(site.url);
  const app = new App(page);
  await app.settled();
  await app.replace("2.0", "2.0, 0.7");
  await app.draftSaved();
  await page.locator('[data-op="tf.Const"][data-problem]').waitFor();
  await page.locator('[data-op="tf.MatMul"]').click();
  await page.getByRole("region", { name: "Inspector" }).getByText("Multiply-adds").first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(root, "docs", "screenshot.png"), animations: "disabled" });
} finally {
  await site.close();
}
