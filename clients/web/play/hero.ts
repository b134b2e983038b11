import type { Client, WorldObject } from "@throng/client";
import { Obstacle, Player } from "../generated/classes.js";
import type { Spot } from "./geometry.js";

const clearance = 0.7;
const reportEveryMs = 100;

/** The player's own character. It moves at once, and the server corrects it if it disagrees. */
export class Hero implements Spot {
  x = 0;
  z = 0;
  readonly #obstacles = new Set<WorldObject>();
  #degrees = 0;
  #unreported = false;
  #reportedAt = 0;

  constructor(private readonly client: Client) {
    client.on("correction", ({ x, z }) => {
      [this.x, this.z, this.#unreported] = [x, z, false];
    });
    client.world.onEnter((object) => object.has(Obstacle.Solid) && this.#obstacles.add(object));
    client.world.onLeave((object) => this.#obstacles.delete(object));
  }

  /** Along a direction of any length. With `findsWay` it goes round what it meets. */
  walk(way: Spot, seconds: number, findsWay: boolean): void {
    const { player, arrival } = this.client;
    const length = Math.hypot(way.x, way.z);
    if (!player || !arrival || length === 0 || player.get(Player.Health) === 0) return;

    const stride = player.get(Player.Speed) * seconds;
    const step = { x: (way.x / length) * stride, z: (way.z / length) * stride };
    const goal = { x: this.x + way.x, z: this.z + way.z };
    const wall = this.#wallAt(this.x + step.x, this.z + step.z);
    if (wall && !this.#wallAt(this.x, this.z)) {
      const [along, across] = this.#wallAt(this.x + step.x, this.z)
        ? (["z", "x"] as const)
        : (["x", "z"] as const);
      const side = Math.sign(goal[along] - wall.get(Obstacle.Position)[along]) || 1;
      if (findsWay) step[along] = stride * side;
      step[across] = 0;
      if (this.#wallAt(this.x + step.x, this.z + step.z)) return;
    }

    const edge = arrival.width / 2 - 0.5;
    this.x = Math.max(-edge, Math.min(edge, this.x + step.x));
    this.z = Math.max(-edge, Math.min(edge, this.z + step.z));
    this.#degrees = (Math.atan2(step.x, step.z) * 180) / Math.PI;
    this.#unreported = true;
  }

  report(now: number): void {
    if (now - this.#reportedAt >= reportEveryMs) this.reportNow();
  }

  reportNow(): void {
    if (!this.#unreported) return;
    this.client.move({ x: this.x, y: 0, z: this.z }, { x: 0, y: this.#degrees, z: 0 });
    this.#unreported = false;
    this.#reportedAt = performance.now();
  }

  #wallAt(x: number, z: number): WorldObject | undefined {
    return [...this.#obstacles].find((obstacle) => {
      const [at, size] = [obstacle.get(Obstacle.Position), obstacle.get(Obstacle.Solid)];
      return (
        Math.abs(x - at.x) < size.x / 2 + clearance && Math.abs(z - at.z) < size.z / 2 + clearance
      );
    });
  }
}
