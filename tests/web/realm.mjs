// A real cluster in a scratch folder, for the tests that run under Node.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";

export const source = new URL("../..", import.meta.url).pathname;

export const throng = resolve(process.env.THRONG_BUILD, "bin/throng");

export async function run(cwd, program, ...words) {
  return (await promisify(execFile)(program, words, { cwd })).stdout;
}

export async function eventually(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await pause(50)) {
    assert(Date.now() < deadline, `waited in vain for ${condition}`);
  }
}

export function scratch(context) {
  const folder = mkdtempSync(join(tmpdir(), "throng-"));
  context.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

function isFree(port) {
  return new Promise((resolve) => {
    const server = createServer().on("error", () => resolve(false));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

/** The first of five in a row, below those that the other tests use. */
async function freePorts() {
  for (let base = 7100 + (process.pid % 150) * 10; ; base += 5) {
    const free = await Promise.all([0, 1, 2, 3, 4].map((offset) => isFree(base + offset)));
    if (free.every(Boolean)) return base;
  }
}

export class Realm {
  log = "";

  /** It stops when the test ends, and fails the test if a process has crashed. */
  static async start(context, { data = "config", options = [], prepare = async () => ({}) } = {}) {
    const realm = new Realm();
    context.after(() => realm.stop());
    realm.folder = scratch(context);
    realm.port = await freePorts();
    cpSync(join(source, data), join(realm.folder, "config"), { recursive: true });

    const env = { ...process.env, ...(await prepare(realm.folder)) };
    const words = ["up", "--port-base", realm.port, ...options];
    realm.up = spawn(throng, words, { cwd: realm.folder, env });
    realm.ended = once(realm.up, "exit");
    for (const stream of [realm.up.stdout, realm.up.stderr]) {
      stream.on("data", (text) => {
        realm.log += text;
      });
    }
    await eventually(() => realm.log.includes("ready:") || realm.up.exitCode !== null);
    assert.equal(realm.up.exitCode, null, realm.log);
    return realm;
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8").trim();
  }

  async gm(line) {
    return JSON.parse(await run(this.folder, throng, "gm", "--json", "-c", line));
  }

  kill(name) {
    process.kill(Number(this.read(`data/run/${name}.pid`)), "SIGKILL");
  }

  async stop() {
    this.up?.kill();
    await this.ended;
    assert.doesNotMatch(this.log, /Sanitizer|runtime error|broken invariant|status 13[49]/);
  }
}
