import type { Client, WorldObject } from "@throng/client";
import { toast } from "../common/dom.js";
import { Loot, Monster, Player, Thing } from "../generated/classes.js";
import { AttackSchema, EnterSchema, GatheredSchema, GatherSchema } from "../generated/demo_pb.js";
import { apart, nearest, type Spot } from "./geometry.js";
import type { Hero } from "./hero.js";
import type { Items } from "./items.js";
import type { Panel } from "./panel.js";
import type { Stage } from "./stage.js";

const directions: Record<string, Spot> = {
  KeyW: { x: 0, z: 1 },
  KeyA: { x: -1, z: 0 },
  KeyS: { x: 0, z: -1 },
  KeyD: { x: 1, z: 0 },
  ArrowUp: { x: 0, z: 1 },
  ArrowLeft: { x: -1, z: 0 },
  ArrowDown: { x: 0, z: -1 },
  ArrowRight: { x: 1, z: 0 },
};

const verbs: Record<string, string> = {
  Monster: "Attack",
  Merchant: "Shop",
  Herb: "Pick",
  Loot: "Pick up",
  Portal: "Go",
  Player: "Trade",
};

const armsLength = 2.2;

/** Turns keys, clicks and taps into walking and acting. */
export class Controls {
  /** What the hero is going to act on. */
  target?: WorldObject;

  readonly #held = new Set<string>();
  #goal?: Spot;
  #readyAt = 0;

  constructor(
    private readonly client: Client,
    stage: Stage,
    private readonly hero: Hero,
    private readonly panel: Panel,
    private readonly items: Items,
  ) {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    stage.canvas.addEventListener("pointerdown", (event) => {
      const spot = stage.spotAt(event.offsetX, event.offsetY);
      this.target = nearest(client.world, { x: spot.x, z: spot.z - 0.6 }, 1.3, this.#isUsable);
      this.#goal = this.target ? undefined : spot;
    });
    client.on("arrival", () => {
      this.target = this.#goal = undefined;
    });
  }

  /** What the space bar would act on, and the words for that. */
  suggestion(): { object: WorldObject; label: string } | undefined {
    const wanted = (object: WorldObject): boolean =>
      this.#isUsable(object) && !object.isA("Player");
    const object = nearest(this.client.world, this.hero, 6, wanted);
    return object && { object, label: `${verbs[object.type.name]}: ${object.get(Thing.Name)}` };
  }

  update(seconds: number, now: number): void {
    const { hero } = this;
    if (this.target && !this.#isUsable(this.target)) this.target = undefined;
    const goal = this.target?.get(Thing.Position) ?? this.#goal;

    if (this.#held.size > 0) {
      this.target = this.#goal = undefined;
      const ways = [...this.#held].map((code) => directions[code]);
      hero.walk(
        ways.reduce((a, b) => ({ x: a.x + b.x, z: a.z + b.z })),
        seconds,
        false,
      );
    } else if (goal && apart(goal, hero) > this.#nearEnough()) {
      hero.walk({ x: goal.x - hero.x, z: goal.z - hero.z }, seconds, true);
    } else if (this.target) {
      hero.reportNow();
      this.#act(this.target, now).catch(toast);
    } else {
      this.#goal = undefined;
    }
    hero.report(now);
  }

  #nearEnough(): number {
    if (!this.target) return 0.4;
    return this.target.isA("Player") ? Infinity : armsLength;
  }

  readonly #isUsable = (object: WorldObject): boolean => {
    if (!object.present || object === this.client.player) return false;
    if (object.isA("Loot")) return object.get(Loot.Owner) === this.client.player?.id;
    if (object.isA("Monster")) return object.get(Monster.Health) > 0;
    return object.type.name in verbs;
  };

  #press(event: KeyboardEvent): void {
    const isTyping =
      event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || !this.client.player) return;
    if (event.code in directions) this.#held.add(event.code);
    if (event.code === "KeyB") this.panel.toggle("Bag");
    if (event.code === "Space") {
      event.preventDefault();
      this.target = this.suggestion()?.object;
    }
  }

  async #act(target: WorldObject, now: number): Promise<void> {
    const { client } = this;
    if (target.isA("Monster")) return this.#attack(target, now);

    this.target = undefined;
    if (target.isA("Portal")) return client.call(EnterSchema);
    if (target.isA("Merchant")) return this.panel.visitShop(target);
    if (target.isA("Player")) return this.panel.tradeWith(target);

    const { item, gold } = await client.call(GatherSchema, {}, GatheredSchema);
    const found = [item && this.items.nameOf(item), gold > 0 && `${gold} gold`];
    toast(`You find: ${found.filter(Boolean).join(", ")}`);
  }

  async #attack(monster: WorldObject, now: number): Promise<void> {
    const { player } = this.client;
    if (!player || now < this.#readyAt) return;
    this.#readyAt = now + player.get(Player.Cooldown) * 1000 + 100;
    await this.client.call(AttackSchema, { target: monster.id });
  }
}
