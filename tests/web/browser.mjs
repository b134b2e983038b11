// The two pages in headless Chromium.

import { chromium } from "playwright-core";
import { run } from "./realm.mjs";

export async function launch(context) {
  const executablePath = (await run("/", "sh", "-c", "command -v chromium")).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  context.after(() => browser.close());
  return browser;
}

/** A page in a profile of its own. Its `faults` are errors, and anything asked of another host. */
export async function visit(browser, port, viewport = { width: 900, height: 600 }) {
  const page = await (await browser.newContext({ viewport })).newPage();
  page.setDefaultTimeout(60_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on(
    "console",
    (line) => line.text().includes("Content Security") && page.faults.push(line.text()),
  );
  page.on(
    "request",
    (request) => request.url().includes(`127.0.0.1:${port}/`) || page.faults.push(request.url()),
  );

  // Names are painted, so this is how a test learns what a player sees, and where.
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.painted = {};
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      globalThis.painted[text] = { x, y };
      fillText.call(this, text, x, y);
    };
  });
  await page.goto(`http://127.0.0.1:${port}/`);
  return page;
}

export async function register(page, name) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill("a long password");
  await page.getByRole("button", { name: "Register" }).click();
  await page.getByText("100 gold").waitFor();
}

export async function signIn(page, key) {
  await page.getByLabel("Key").fill(key);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

/** Where the name over something is now. */
export async function labelOf(page, name) {
  await page.evaluate((name) => delete globalThis.painted[name], name);
  return (await page.waitForFunction((name) => globalThis.painted[name], name)).jsonValue();
}

export async function clickOn(page, name, below = 45) {
  const { x, y } = await labelOf(page, name);
  await page.mouse.click(x, y + below);
}

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}
