// Colyseus under a walking workload: one room, raw byte messages, and for a field, views that are
// refreshed from a grid five times a second. It checks no move and stores nothing.
//
// Usage: node server.mjs PORT CLIENTS crowd|field SEATS_FILE

import { renameSync, writeFileSync } from "node:fs";
import { matchMaker, Room, Server } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Crowd, Field, Walker } from "./state.mjs";

const [port, count, workload, seatsFile] = process.argv.slice(2);
const hasViews = workload === "field";
const [radius, margin] = [50, 5];
const cell = radius + margin;

Encoder.BUFFER_SIZE = hasViews ? 4 << 20 : 1 << 20;

function keyOf(x, z) {
  return (Math.floor(x / cell) + 512) * 1024 + Math.floor(z / cell) + 512;
}

function squaredDistance(a, b) {
  return (a.x - b.x) ** 2 + (a.z - b.z) ** 2;
}

class Square extends Room {
  autoDispose = false;
  patchRate = 50;
  seatReservationTimeout = 600;

  /** Plain objects, which are quicker to search than the state. */
  bodies = [];

  onCreate() {
    this.state = hasViews ? new Field() : new Crowd();
    if (hasViews) this.clock.setInterval(() => this.refreshViews(), 200);
    this.onMessageBytes(0, ({ userData: body }, bytes) => {
      body.walker.x = body.x = bytes.readFloatLE(0);
      body.walker.y = bytes.readFloatLE(4);
      body.walker.z = body.z = bytes.readFloatLE(8);
    });
  }

  onJoin(client) {
    const walker = new Walker({ x: 0, y: 0, z: 0 });
    this.state.walkers.set(client.sessionId, walker);
    if (hasViews) client.view = new StateView();
    client.userData = { walker, view: client.view, seen: new Set(), x: NaN, z: NaN };
    this.bodies.push(client.userData);
  }

  refreshViews() {
    const placed = this.bodies.filter((body) => !Number.isNaN(body.x));
    const grid = Map.groupBy(placed, (body) => keyOf(body.x, body.z));
    for (const body of placed) {
      for (const other of body.seen) {
        if (squaredDistance(body, other) <= cell ** 2) continue;
        body.seen.delete(other);
        body.view.remove(other.walker);
      }
      const key = keyOf(body.x, body.z);
      for (const offset of [-1025, -1024, -1023, -1, 0, 1, 1023, 1024, 1025]) {
        for (const other of grid.get(key + offset) ?? []) {
          if (squaredDistance(body, other) > radius ** 2 || body.seen.has(other)) continue;
          body.seen.add(other);
          body.view.add(other.walker);
        }
      }
    }
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define("square", Square);
await server.listen(Number(port), "127.0.0.1", 4096);

const paths = [];
for (let seat = 0; seat < count; seat++) {
  const { processId, roomId, sessionId } = await matchMaker.joinOrCreate("square");
  paths.push(`/${processId}/${roomId}?sessionId=${sessionId}`);
}
writeFileSync(`${seatsFile}.new`, paths.join("\n"));
renameSync(`${seatsFile}.new`, seatsFile);
