// What login and gates do with HTTP and WebSocket, below the client library.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import WebSocket from "ws";
import { eventually, Realm } from "./realm.mjs";

async function open(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const heard = [];
  socket.on("message", (bytes) => heard.push(bytes));
  const lastWords = once(socket, "close").then(([code]) => `${code} ${heard.at(-1)}`);
  await once(socket, "open");
  return { socket, heard, lastWords };
}

/** Sends the parts one by one, and returns all that comes back before the server hangs up. */
async function converse(port, ...parts) {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  const answer = socket.toArray();
  for (const part of parts) {
    socket.write(part, "latin1");
    await pause(30);
  }
  return Buffer.concat(await answer).toString("latin1");
}

const upgrade =
  "GET / HTTP/1.1\r\nUpgrade: WebSocket\r\nConnection: Upgrade\r\n" +
  "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n";

test("login and gates", async (t) => {
  const large = "0123456789".repeat(400_000);
  const prepare = (folder) => {
    mkdirSync(`${folder}/config/site`);
    writeFileSync(`${folder}/config/site/index.html`, "mine");
    writeFileSync(`${folder}/config/site/large.js`, large);
    return { THRONG_LOGIN_PAGES: "site" };
  };
  const realm = await Realm.start(t, { prepare });
  const [login, gate] = [realm.port, realm.port + 3];

  await t.test("serve a studio's own pages, and nothing beside them", async () => {
    assert.equal(await (await fetch(`http://127.0.0.1:${login}/large.js?v=2`)).text(), large);
    assert.match(await converse(login, "G", "ET / HT", "TP/1.1\r\n\r\n"), /^HTTP\/1.1 200.*mine$/s);
    assert.match(await converse(login, "HEAD / HTTP/1.1\r\n\r\n"), /Length: 4\r\n\r\n$/);
    assert.match(await converse(login, "GET /../cluster.xml HTTP/1.1\r\n\r\n"), /^HTTP\/1.1 404/);
    assert.match(await converse(gate, "GET / HTTP/1.1\r\n\r\n"), /^HTTP\/1.1 404/);
  });

  await t.test("refuse a bad request with its status", async () => {
    assert.match(await converse(login, "GEM\r\n\r\n"), /^HTTP\/1.1 400/);
    assert.match(await converse(login, upgrade.replace("13", "8")), /^HTTP\/1.1 400/);
    assert.match(await converse(login, `GET /${"x".repeat(20_000)}`), /^HTTP\/1.1 431/);
  });

  await t.test("take frames however messages cut them, and answer pings", async () => {
    const { socket, heard, lastWords } = await open(login);
    socket.ping();
    await once(socket, "pong");
    socket.send(Buffer.from([0, 0, 5, 8]), { fin: false });
    socket.send(Buffer.from([1, 66]));
    socket.send(Buffer.from([1, 120]));
    await eventually(() => heard.length === 3);
    assert.match(String(heard[2]), /token/);
    socket.close(1000);
    assert.match(await lastWords, /^1000/);
  });

  for (const [what, reason, misbehave] of [
    [
      "a frame over the limit",
      /over 1024 bytes/,
      (ws) => ws.send(Buffer.alloc(1 << 20, 0xf0).fill(1, 2)),
    ],
    ["a flood", /over 100 messages a second/, (ws) => ws.send(Buffer.alloc(1000))],
    ["text", /must be binary/, (ws) => ws.send("hello")],
    ["a flood of pings", /hold no data/, (ws) => Array.from({ length: 99 }, () => ws.ping())],
    ["no mask", /malformed/, (ws) => ws.send(Buffer.from([0]), { mask: false })],
  ]) {
    await t.test(`close with a reason on ${what}`, async () => {
      const { socket, lastWords } = await open(gate);
      misbehave(socket);
      assert.match(await lastWords, /^1000 /);
      assert.match(await lastWords, reason);
    });
  }
});
