import type { Client, WorldObject } from "@throng/client";
import { fitted, h } from "../common/dom.js";
import { Thing } from "../generated/classes.js";
import type { Actor, Actors } from "./actors.js";
import type { Spot } from "./geometry.js";
import { groundTile, tileMetres } from "./ground.js";
import type { Hero } from "./hero.js";
import { drawLabels, type Placed } from "./labels.js";
import { Sprites } from "./sprites.js";

/** Draws the world from above, around the hero. North, which is +z, is up. */
export class Stage {
  readonly canvas = h("canvas", "stage");
  #sprites = new Sprites(0);
  #ground = { scene: "", tile: this.canvas };

  /** CSS pixels to a metre. */
  #scale = 1;

  constructor(
    private readonly client: Client,
    private readonly actors: Actors,
    private readonly hero: Hero,
  ) {
    this.canvas.getContext("2d", { alpha: false });
  }

  spotAt(x: number, y: number): Spot {
    return {
      x: this.hero.x + (x - this.canvas.clientWidth / 2) / this.#scale,
      z: this.hero.z - (y - this.canvas.clientHeight / 2) / this.#scale,
    };
  }

  draw(now: number, target?: WorldObject): void {
    const context = fitted(this.canvas);
    const density = context.getTransform().a;
    const { width, height } = this.canvas;

    // Whole pixels throughout, so that each sprite is a plain copy.
    const pixels = Math.ceil(Math.max(20 * density, Math.hypot(width, height) / 62));
    const scene = this.client.arrival?.scene ?? (this.#ground.scene || "Town");
    if (pixels !== this.#sprites.pixelsPerMetre || scene !== this.#ground.scene) {
      this.#sprites = new Sprites(pixels);
      this.#ground = { scene, tile: groundTile(scene, pixels) };
    }
    this.#scale = pixels / density;

    const origin = {
      x: Math.round(width / 2 - this.hero.x * pixels),
      y: Math.round(height / 2 + this.hero.z * pixels),
    };
    context.resetTransform();
    this.#drawGround(context, origin.x, origin.y);

    const placed: Placed[] = [];
    for (const actor of this.#moved(now)) {
      const sprite = this.#sprites.of(actor.object, actor.facing);
      const x = origin.x + Math.round(actor.x * pixels);
      const y = origin.y - Math.round(actor.z * pixels);
      if (Math.abs(x - width / 2) > (width + sprite.width) / 2) continue;
      if (Math.abs(y - height / 2) > (height + sprite.height) / 2) continue;

      if (actor.object === target) this.#ring(context, x, y, "#ffd866");
      if (actor.object === this.client.player) this.#ring(context, x, y, "#9fd2ff");
      const hop = actor.moving ? Math.abs(Math.sin(actor.x * 2 + actor.z * 1.7)) : 0;
      context.globalAlpha = now - actor.struckAt < 120 ? 0.5 : 1;
      context.drawImage(
        sprite,
        x - sprite.width / 2,
        y - sprite.height / 2 - Math.round(hop * pixels * 0.1),
      );
      placed.push({ actor, x: x / density, y: y / density });
    }
    context.globalAlpha = 1;
    context.scale(density, density);
    drawLabels(context, placed, {
      now,
      scale: this.#scale,
      self: this.client.player,
      centre: this.hero,
    });
  }

  /** Every actor, where it is now, from the back to the front. */
  #moved(now: number): Actor[] {
    const { all } = this.actors;
    for (const [object, actor] of all) {
      const owner = object.parent && all.get(object.parent);
      if (owner) {
        const offset = object.get(Thing.Position);
        const lag = (at: number, goal: number) =>
          Math.abs(goal - at) > 4 ? goal : at + (goal - at) / 8;
        actor.standAt(
          lag(actor.x, owner.x + offset.x * owner.facing),
          lag(actor.z, owner.z + offset.z),
        );
      } else if (object === this.client.player) {
        actor.standAt(this.hero.x, this.hero.z);
      } else {
        actor.glide(now);
      }
    }

    // The hero is a little to the fore, so that a crowd does not bury it.
    const { player } = this.client;
    const depth = (actor: Actor): number => (actor.object === player ? actor.z - 1.4 : actor.z);
    return [...all.values()].sort((a, b) => depth(b) - depth(a));
  }

  #drawGround(context: CanvasRenderingContext2D, originX: number, originY: number): void {
    const { width, height } = this.canvas;
    const pixels = this.#sprites.pixelsPerMetre;
    const side = tileMetres * pixels;
    for (let y = (originY % side) - side; y < height; y += side) {
      for (let x = (originX % side) - side; x < width; x += side)
        context.drawImage(this.#ground.tile, x, y);
    }

    const half = Math.round(((this.client.arrival?.width ?? 1e4) / 2) * pixels);
    context.fillStyle = "#10151cc0";
    const [left, right] = [Math.max(0, originX - half), Math.min(width, originX + half)];
    context.fillRect(0, 0, left, height);
    context.fillRect(right, 0, width - right, height);
    context.fillRect(left, 0, right - left, Math.max(0, originY - half));
    context.fillRect(left, originY + half, right - left, height);
  }

  #ring(context: CanvasRenderingContext2D, x: number, y: number, colour: string): void {
    const pixels = this.#sprites.pixelsPerMetre * 0.8;
    context.beginPath();
    context.ellipse(x, y, pixels, pixels / 2, 0, 0, 2 * Math.PI);
    context.strokeStyle = colour;
    context.lineWidth = pixels / 10;
    context.stroke();
  }
}
