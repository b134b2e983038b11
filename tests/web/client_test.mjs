// The TypeScript client, packed and then installed in an empty folder.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, Realm, run, scratch, source, throng } from "./realm.mjs";

const tools = join(source, "node_modules/.bin");
const password = "a long password";

async function install(t) {
  const folder = scratch(t);
  const packed = await run(
    source,
    "npm",
    "pack",
    "-w",
    "clients/typescript",
    "--silent",
    "--pack-destination",
    folder,
  );
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", packed.trim());
  return folder;
}

async function followsTheManual(t, folder) {
  const realm = await Realm.start(t);
  const sample = readFileSync(join(source, "docs/typescript.md"), "utf8").match(
    /```ts\n(.*?)```/s,
  )[1];
  const misuse = `// @ts-expect-error: Motto is a string.
    export const wrong = () => client.player && client.upload(client.player, Player.Motto, 1);`;
  writeFileSync(join(folder, "play.ts"), sample.replace("7000", realm.port) + misuse);
  await run(folder, throng, "gen", join(source, "config"), "--lang", "ts", "--out", ".");
  await run(
    folder,
    "protoc",
    `--plugin=${tools}/protoc-gen-es`,
    `-I${source}/config/scripts`,
    "--es_out=.",
    "--es_opt=target=ts",
    "demo.proto",
  );
  await run(folder, join(tools, "tsc"), "--strict", "--module", "nodenext", "play.ts");

  const printed = await run(folder, "node", "play.js");
  for (const line of ["sees Smith", "gains 40", "holds MintLeaf"])
    assert(printed.includes(line), printed);
  assert.deepEqual(await realm.gm("get Ann Motto"), { value: "Onwards" });
}

function withoutZeroes(fields, values) {
  const plain = (field, value) => {
    if (field.type === "int") return String(value);
    return typeof value === "object" ? Object.values(value) : value;
  };
  const given = fields.filter(
    (field) => `${plain(field, values[field.index])}` !== `${plain(field, field.zero)}`,
  );
  return Object.fromEntries(given.map((field) => [field.name, plain(field, values[field.index])]));
}

function describe(object) {
  const all = { class: object.type.name, ...withoutZeroes(object.type.properties, object.values) };
  if (object.parent) all.parent = object.parent.id;
  for (const record of object.type.records) {
    const rows = [...object.tables[record.index]].map(([row, cells]) => [
      row,
      withoutZeroes(record.columns, cells),
    ]);
    if (rows.length > 0) all[record.name] = Object.fromEntries(rows);
  }
  return [object.id, all];
}

async function passesTheVectors(load) {
  const vectors = JSON.parse(readFileSync(join(source, "tests/replication/vectors.json")));
  const [{ World }, { Reader }, { ServerMessageSchema }] = await Promise.all(
    ["world", "reader", "generated/client_pb"].map(load),
  );
  const { fromBinary } = await import("@bufbuild/protobuf");
  const schema = fromBinary(ServerMessageSchema, Buffer.from(vectors.schema, "hex")).body.value;
  const world = new World();
  const apply = (hex) => world.apply(new Reader(Buffer.from(hex, "hex")));

  // Cancelling one of two registrations of a function, even twice, leaves the other.
  let entries = 0;
  const count = () => entries++;
  const [cancel] = [world.onEnter(count), world.onEnter(count)];
  cancel();
  cancel();

  world.reset(schema);
  for (const step of vectors.steps) {
    apply(step.frame);
    assert.deepEqual(Object.fromEntries([...world].map(describe)), step.world, step.about);
  }
  assert.equal(entries, 6);
  for (const [about, frame] of Object.entries(vectors.bad)) {
    world.reset(schema);
    apply(vectors.steps[0].frame);
    assert.throws(() => apply(frame), { code: "BAD_MESSAGE" }, about);
  }
}

const name = (name, type) => ({ kind: "property", owner: "Player", name, type });

async function enter(t, Client, who, options) {
  const client = new Client(options);
  t.after(() => client.disconnect());
  await client.createAccount(who, password);
  await client.play(who);
  return client;
}

async function uploadsOverTls(t, Client) {
  const types = { A: "int", B: "float", C: "string", D: "object", E: "vector2", F: "vector3" };
  const values = {
    A: -5,
    B: 0.1,
    C: "é",
    D: "18446744073709551615-2",
    E: { x: 1, y: 2 },
    F: { x: 1, y: 2, z: 3 },
  };
  const declare = (tag, extra) =>
    Object.entries(types).map(([id, type]) => `<${tag}="${id}" Type="${type}" ${extra}/>`);
  const prepare = async (folder) => {
    const file = join(folder, "config/classes/Player.xml");
    const members = `${declare("Property Id", 'Private="1" Upload="1"').join("")}</Properties>
      <Records><Record Id="R" Row="4" Private="1" Upload="1">${declare("Col Tag", "").join("")}</Record></Records>`;
    writeFileSync(file, readFileSync(file, "utf8").replace("</Properties>", members));
    const request =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=realm -addext subjectAltName=IP:127.0.0.1";
    await run(
      join(folder, "config"),
      "openssl",
      ...`${request} -keyout key.pem -out realm.pem`.split(" "),
    );
    return { THRONG_TLS_CERTIFICATE: "realm.pem", THRONG_TLS_KEY: "key.pem" };
  };
  const realm = await Realm.start(t, { data: "starter/config", prepare });
  const login = `wss://127.0.0.1:${realm.port}`;
  await assert.rejects(new Client({ login }).logIn("Ann", password), /self.signed/);

  const ann = await enter(t, Client, "Ann", { login, authorities: realm.read("config/realm.pem") });
  const { player } = ann;
  for (const [id, type] of Object.entries(types)) {
    await ann.upload(player, name(id, type), values[id]);
    assert.deepEqual(player.get(name(id, type)), values[id]);
  }
  await ann.upload(player, name("A", "int"), 2n ** 63n - 1n);
  assert.equal(player.exact(name("A", "int")), 2n ** 63n - 1n);
  await assert.rejects(ann.upload(player, name("Gold", "int"), 1), { code: "REFUSED" });

  const record = { kind: "record", owner: "Player", name: "R" };
  const changes = [];
  ann.world.observe(record, (_player, row, before, now) => changes.push([row, before?.A, now?.A]));
  await ann.uploadRow(player, record, 2, values);
  await ann.uploadRow(player, record, 2, { A: 6 });
  assert.deepEqual([...player.rows(record)], [[2, { ...values, A: 6 }]]);
  await ann.removeRow(player, record, 2);
  assert.deepEqual(changes, [
    [2, undefined, -5],
    [2, -5, 6],
    [2, 6, undefined],
  ]);
}

async function resumes(t, Client) {
  const realm = await Realm.start(t);
  const options = { login: `ws://127.0.0.1:${realm.port}` };
  const ann = await enter(t, Client, "Ann", options);
  const news = [];
  for (const event of ["interrupted", "resumed", "disconnect"])
    ann.on(event, (why) => news.push(why?.code ?? event));
  ann.world.observe(name("Gold", "int"), (_player, _before, now) => news.push(now));

  const bob = await enter(t, Client, "Bob", { ...options, resumeForMs: 1 });
  const secondLogin = new Promise((resolve) =>
    bob.on("disconnect", () => bob.logIn("Bob", "not the password").catch(resolve)),
  );

  for (const [count, server] of ["gate-1", "game-1"].entries()) {
    realm.kill(server);
    await eventually(() => news.length === 2 * (count + 1));
  }
  assert.equal((await secondLogin).code, "DENIED");
  await realm.gm("set Ann Gold 7");
  await eventually(() => news.includes(7));

  await assert.rejects(ann.play("Ann"), { code: "REFUSED" });
  await assert.rejects(ann.say("x".repeat(70_000)), { code: "REFUSED" });
  await assert.rejects(ann.say("secret", "Bob"), TypeError);
  assert.throws(() => new Client({ login: "127.0.0.1:7000" }), TypeError);
  const seen = ann.world.size;
  let left = 0;
  ann.world.onLeave(() => ++left && ann.disconnect());

  const twin = new Client({
    ...options,
    names: { Player: { Mana: name("Mana", "int"), Gold: name("Gold", "float") } },
  });
  await assert.rejects(twin.logIn("Ann", "not the password"), { code: "DENIED" });
  await twin.logIn("Ann", password);
  await assert.rejects(twin.play("ann"), {
    code: "NAMES_DIFFER",
    message: /no int Player.Mana, float Player.Gold; run/,
  });
  await eventually(() => ann.stage === "outside");
  assert.deepEqual(news, ["UNAVAILABLE", "resumed", "UNAVAILABLE", "resumed", 7, "REPLACED"]);
  assert.deepEqual([ann.world.size, left], [0, seen]);
}

test("the packed client", async (t) => {
  const folder = await install(t);
  const load = (file) => import(join(folder, `node_modules/@throng/client/dist/${file}.js`));
  const { Client } = await load("index");

  await t.test("compiles and plays as the manual says", (t) => followsTheManual(t, folder));
  await t.test("reads the frames that the C++ client is tested on", () => passesTheVectors(load));
  await t.test("uploads every type over TLS", (t) => uploadsOverTls(t, Client));
  await t.test("resumes after a kill, but not after another login", (t) => resumes(t, Client));
});
