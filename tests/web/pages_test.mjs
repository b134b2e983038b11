import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { clickOn, labelOf, launch, register, signIn, type, visit } from "./browser.mjs";
import { eventually, Realm } from "./realm.mjs";

const markup = '<img src=x onerror="document.title=1"><b>bold</b> \\';

function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

test("the pages", async (t) => {
  const browser = await launch(t);
  const realm = await Realm.start(t);
  const [ann, bob] = [await visit(browser, realm.port), await visit(browser, realm.port)];
  const gm = await visit(browser, realm.port + 2);
  const put = async (place) => {
    await realm.gm(`set Ann Position ${place}`);
    await ann.waitForTimeout(400);
  };

  await t.test("two players register, and see each other move and chat", async () => {
    assert(realm.log.includes(`http://127.0.0.1:${realm.port}`));
    await register(ann, "Ann");
    await register(bob, "Bob");
    await realm.gm("set Bob Position 0,0,-4");
    await put("-4,0,0");
    const start = await labelOf(bob, "Ann");

    await ann.keyboard.down("d");
    await eventually(async () => (await labelOf(bob, "Ann")).x > start.x + 60);
    await ann.keyboard.up("d");
    await type(ann, "Chat", "Hello there");
    await bob.getByRole("log").getByText("Ann: Hello there").waitFor();
  });

  await t.test("a player outlasts a killed gate with no reload", async () => {
    await ann.evaluate(() => Object.assign(globalThis, { mark: true }));
    realm.kill("gate-1");
    await ann.getByText("Reconnecting").waitFor();
    for (const page of [ann, bob])
      await page.getByText("Reconnecting").waitFor({ state: "hidden" });
    await eventually(async () => (await realm.gm("players")).every((player) => player.connected));
    await type(ann, "Chat", "Still here");
    await bob.getByRole("log").getByText("Ann: Still here").waitFor();
    assert(await ann.evaluate(() => globalThis.mark));
  });

  await t.test("a GM finds a player and sets Gold, and the player sees it", async () => {
    await type(gm, "Key", "wrong");
    await gm.getByText("no operator's key").waitFor();
    await signIn(gm, realm.read("data/secrets/gm"));
    await gm.getByRole("link", { name: "Players" }).click();
    await gm.getByLabel("Search").fill("an");
    await gm.getByRole("link", { name: "Bob" }).waitFor({ state: "detached" });
    await gm.getByRole("link", { name: "Ann" }).click();
    await type(gm, "Gold", "4242");
    await ann.getByText("4242 gold").waitFor();

    await type(gm, "Bag 0 Count", "9");
    await press(ann, "Bag");
    await ann.getByText("Bread × 9").waitFor();
  });

  await t.test("markup in a name, a chat line or a property shows as text", async () => {
    await type(ann, "Chat", markup);
    await bob.getByRole("log").getByText(markup).waitFor();

    await type(gm, "Motto", markup);
    await eventually(async () => (await realm.gm("get Ann Motto")).value === markup);
    await put("4,0,-4");
    await clickOn(bob, "Ann");
    await bob.getByText(`“${markup}”`).waitFor();

    // A character's name cannot hold any, but another object's can.
    const { id } = await realm.gm("spawn Town Grocer -4,0,-8");
    await realm.gm(`set ${id} Name ${markup}`);
    await put("-3,0,-8");
    await ann.getByRole("button", { name: `Shop: ${markup}` }).click();
    await ann.getByRole("heading", { name: markup }).waitFor();

    await gm.goto(`${gm.url().split("#")[0]}#object/${id}`);
    await gm.getByRole("heading", { name: markup }).waitFor();
    await gm.getByRole("link", { name: "Audit" }).click();
    await gm.getByText(`Motto: → ${markup}`).waitFor();
    await gm.getByRole("link", { name: "Command" }).click();
    await type(gm, "Command", "objects Town");
    await gm.getByRole("cell", { name: markup }).waitFor();
    for (const page of [ann, bob, gm]) assert.equal(await page.locator("img").count(), 0);
  });

  await t.test("another origin cannot use a GM's login", async () => {
    const target = `http://127.0.0.1:${realm.port + 2}`;
    const stranger = await gm.context().newPage();
    const server = createServer((_request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(`<iframe src="${target}"></iframe>
        <form method="post" enctype="text/plain" action="${target}/api/command">
        <input name='{"line": "set Ann Gold 1", "x": "' value='"}'><button>Go</button></form>`);
    });
    t.after(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    await stranger.goto(`http://127.0.0.1:${server.address().port}`);
    assert.equal(stranger.frames()[1].url(), "chrome-error://chromewebdata/");

    const sent = stranger.waitForResponse(`${target}/api/command`);
    await press(stranger, "Go");
    assert.equal((await sent).status(), 401);
    assert.deepEqual(await gm.context().cookies(), []);
    assert.deepEqual(await realm.gm("get Ann Gold"), { value: 4242 });
    await stranger.close();
  });

  await t.test("a player trades, shops, fights, loots and goes down into the crypt", async () => {
    await bob.getByLabel("Gold").first().fill("30");
    await press(bob, "Make the offer");
    await press(ann, "Accept");
    await bob.getByText("70 gold").waitFor();
    await bob.close();

    await put("5,0,4");
    await clickOn(ann, "Smith");
    await press(ann, "Buy for 220");
    await press(ann, "Bag");
    await press(ann, "Wear");
    await ann.getByText("Attack 22").waitFor();
    await press(ann, "Bag");

    await realm.gm("teleport Ann Field 28,0,-22");
    await press(ann, "Go: To the crypt");
    await ann.getByText("Crypt", { exact: true }).waitFor();
    await put("-8,0,-5");
    await press(ann, "Attack: Skeleton");
    await press(ann, "Pick up: Loot");
    await ann.getByText("You find: Old bone, 15 gold").waitFor();
  });

  await t.test("the overview and the map show the realm", async () => {
    await gm.getByRole("link", { name: "Overview" }).click();
    await gm.getByText(/game-1: [\d.]+ ms/).waitFor();
    await gm.getByRole("link", { name: "Town" }).click();
    await gm.getByText("Merchant: 3").waitFor();
  });

  await t.test("no page has an error, or loads anything from elsewhere", () => {
    assert.deepEqual([...ann.faults, ...bob.faults, ...gm.faults], []);
  });
});
