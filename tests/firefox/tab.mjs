// Playwright drives only its own build of Firefox, so these tests speak WebDriver BiDi through Puppeteer.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";
import { fail, root, which } from "../../scripts/lib/shell.mjs";
import { eventually } from "../browser/app.mjs";

/** For screenshots and downloads. */
const folder = join(root, "build", "firefox");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

export const launchFirefox = (preferences = {}) =>
  puppeteer.launch({
    browser: "firefox",
    executablePath:
      process.env.FIREFOX ?? which("firefox-esr") ?? which("firefox") ?? fail("install Firefox, or set $FIREFOX"),
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": folder,
      "browser.download.alwaysOpenPanel": false,
      // A name for this machine that Firefox does not trust as it does localhost.
      "network.dns.localDomains": plainHost,
      ...preferences,
    },
  });

export const plainHost = "room.test";

const shared = await launchFirefox();
after(() => shared.close());

/** One tab of the page, in its user's terms. */
class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Waits until the text of what `selector` finds matches. */
  shows(selector, pattern = /./) {
    const texts = () => this.page.$$eval(selector, (all) => all.map((one) => one.textContent));
    return eventually(async () => assert.match((await texts()).join("\n"), pattern, `${selector}: ${await texts()}`));
  }

  /** Clicks the control whose label or text starts with `name`. */
  press(name) {
    return eventually(async () => {
      const control = await this.page.evaluateHandle(
        (name) =>
          [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")].find(
            (button) => button.checkVisibility() && (button.ariaLabel ?? button.textContent).startsWith(name),
          ),
        name,
      );
      assert.ok(control.asElement(), `there is no button “${name}”`);
      await control.click();
    });
  }

  text() {
    return this.page.$eval('[aria-label="IR text"]', (content) => content.cmTile.root.view.state.doc.toString());
  }

  /** Types `replacement` over the first `needle` at or after `after`. */
  async replace(needle, replacement, after = "") {
    const text = await this.text();
    const head = text.indexOf(needle, text.indexOf(after));
    assert.ok(head >= 0, `the text has no ${needle}`);
    await this.page.$eval(
      '[aria-label="IR text"]',
      ({ cmTile }, selection) => {
        cmTile.root.view.dispatch({ selection, scrollIntoView: true });
        cmTile.root.view.focus();
      },
      { anchor: head + needle.length, head },
    );
    await this.page.keyboard.type(replacement);
  }

  setText(insert) {
    return this.page.$eval(
      '[aria-label="IR text"]',
      ({ cmTile: { root } }, insert) =>
        root.view.dispatch({ changes: { from: 0, to: root.view.state.doc.length, insert } }),
      insert,
    );
  }

  /** Presses a key with Control, or on a Mac with Command. */
  async chord(key) {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  photograph(name) {
    return this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}

/** Opens a tab for the length of a test, which fails if the page throws. */
export async function openTab(t, url, { browser = shared } = {}) {
  const page = await browser.newPage();
  const faults = [];
  // Firefox logs its refusal of a service worker as an error, though the page has caught it.
  page.on("pageerror", ({ message }) => /ServiceWorker.*access is restricted/.test(message) || faults.push(message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  const tab = new Tab(page);
  await tab.shows(".verdict[aria-busy=false]");
  return tab;
}

export const downloaded = (name) =>
  eventually(() => {
    const content = readFileSync(join(folder, name));
    assert.ok(content.length > 0);
    return content;
  });
