// Takes pictures of every screen, wide and narrow, and prints the game page's readout.
//
// Usage: THRONG_BUILD=build node tests/web/screenshots.mjs OUT_DIR [BOTS [SCENARIO]]

import { test } from "node:test";
import { launch, register, signIn, type, visit } from "./browser.mjs";
import { eventually, Realm } from "./realm.mjs";

const [out, bots = "0", scenario = "walk"] = process.argv.slice(2);
const sizes = { wide: { width: 1280, height: 720 }, narrow: { width: 390, height: 760 } };

async function shoot(page, name) {
  for (const [size, viewport] of Object.entries(sizes).reverse()) {
    await page.setViewportSize(viewport);
    await page.waitForTimeout(1100);
    await page.screenshot({ path: `${out}/${name}-${size}.png` });
  }
}

async function shootConsole(page, realm, moment) {
  for (const screen of ["Map", "Players", "Audit", "Overview"]) {
    await page.getByRole("link", { name: screen }).click();
    await shoot(page, `${moment}-${screen}`);
  }
  if (moment === "before") return;

  await page.getByRole("link", { name: "Command" }).click();
  for (const line of ["servers", "get Ann Gold", "set Ann Gold -1"])
    await type(page, "Command", line);
  await shoot(page, "after-Command");
  await page.goto(`http://127.0.0.1:${realm.port + 2}/#object/Ann`);
  await shoot(page, "after-Inspector");
}

async function shootGame(page, realm) {
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  await shoot(page, "game-door");
  await register(page, "Ann");
  await page.waitForTimeout(4000);
  for (let second = 0; second < 5; second++) {
    await page.waitForTimeout(1000);
    console.log((await page.locator(".readout").innerText()).replaceAll("\n", ", "));
  }
  await shoot(page, "game-town");

  await realm.gm("set Ann Position 7,0,6");
  await press("Shop: Smith");
  await press("Buy for 40");
  await shoot(page, "game-shop");
  for (const tab of ["Bag", "Trade"]) {
    await press(tab);
    await shoot(page, `game-${tab}`);
  }
  await press("Trade");

  await realm.gm("teleport Ann Field 20,0,-14");
  await shoot(page, "game-field");
  await realm.gm("set Ann Position 28,0,-22");
  await press("Go: To the crypt");
  await page.getByText("Crypt", { exact: true }).waitFor();
  await realm.gm("set Ann Position -6,0,-4");
  await press("Attack: Skeleton");
  await shoot(page, "game-crypt");
}

test("screenshots", async (t) => {
  const browser = await launch(t);
  const realm = await Realm.start(t, { options: ["--bots", bots, "--scenario", scenario] });
  const gm = await visit(browser, realm.port + 2);
  await shoot(gm, "console-door");
  await signIn(gm, realm.read("data/secrets/gm"));
  if (bots === "0") await shootConsole(gm, realm, "before");
  await eventually(async () => (await realm.gm("status")).players >= Number(bots));

  const player = await visit(browser, realm.port);
  await shootGame(player, realm);
  await player.close();
  await shootConsole(gm, realm, "after");
});
