import type { Client, WorldObject } from "@throng/client";
import { Thing } from "../generated/classes.js";
import { LevelUpSchema, StruckSchema } from "../generated/demo_pb.js";
import { apart, type Spot } from "./geometry.js";

/** Something that is shown over an actor for a moment. */
export interface Remark {
  text: string;
  colour: string;
  since: number;
}

/** How one object is shown. It glides to each new position in the time that the next should take. */
export class Actor implements Spot {
  x: number;
  z: number;
  facing = 1;
  moving = false;
  struckAt = -Infinity;
  remark?: Remark;
  speech?: Remark;

  #from: Spot;
  #to: Spot;
  #since = -Infinity;
  #span = 100;

  constructor(readonly object: WorldObject) {
    this.#from = this.#to = object.get(Thing.Position);
    ({ x: this.x, z: this.z } = this.#to);
  }

  get name(): string {
    return this.object.get(Thing.Name);
  }

  headFor(spot: Spot, now: number): void {
    const interval = now - this.#since;
    if (interval < 250) this.#span += (interval - this.#span) / 4;
    this.#from = apart(spot, this) > 8 ? spot : { x: this.x, z: this.z };
    this.#to = spot;
    this.#since = now;
  }

  glide(now: number): void {
    const share = Math.min(1, (now - this.#since) / (this.#span * 1.4));
    const [from, to] = [this.#from, this.#to];
    this.standAt(from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share);
  }

  standAt(x: number, z: number): void {
    if (Math.abs(x - this.x) > 0.005) this.facing = Math.sign(x - this.x);
    this.moving = Math.abs(x - this.x) + Math.abs(z - this.z) > 0.002;
    this.x = x;
    this.z = z;
  }
}

/** An Actor for each object in view. */
export class Actors {
  readonly all = new Map<WorldObject, Actor>();

  constructor(client: Client) {
    const { world } = client;
    world.onEnter((object) => this.all.set(object, new Actor(object)));
    world.onLeave((object) => this.all.delete(object));
    world.observe(Thing.Position, (object, _before, now) => {
      this.all.get(object)?.headFor(now, performance.now());
    });

    client.onEvent(StruckSchema, ({ damage }, victim) => {
      const colour = victim === client.player ? "#ff8a7d" : "#fff3c9";
      this.#change(victim, { remark: remark(`-${damage}`, colour), struckAt: performance.now() });
    });
    client.onEvent(LevelUpSchema, ({ level }, player) => {
      this.#change(player, { remark: remark(`Level ${level}!`, "#ffd866") });
    });
    client.on("chat", ({ channel, senderId, text }) => {
      if (channel === "nearby")
        this.#change(world.find(senderId), { speech: remark(text, "#1a222d") });
    });
  }

  #change(object: WorldObject | undefined, changes: Partial<Actor>): void {
    Object.assign((object && this.all.get(object)) ?? {}, changes);
  }
}

function remark(text: string, colour: string): Remark {
  return { text, colour, since: performance.now() };
}
