import type { WorldObject } from "@throng/client";
import { Obstacle, Thing } from "../generated/classes.js";
import { Brush } from "./brush.js";
import { figures, person } from "./figures.js";

/** A figure that has been drawn once, to be copied many times. Its origin is in its middle. */
export type Sprite = HTMLCanvasElement;

function hueOf(name: string): number {
  return ([...name].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 12 || 0) * 30;
}

/** Sprites at one scale, in the screen's own pixels. */
export class Sprites {
  readonly #byLook = new Map<string, [left: Sprite, right: Sprite]>();
  readonly #byObject = new WeakMap<WorldObject, [left: Sprite, right: Sprite]>();

  constructor(readonly pixelsPerMetre: number) {}

  of(object: WorldObject, facing: number): Sprite {
    let pair = this.#byObject.get(object);
    if (!pair) {
      const name = object.get(Thing.Name);
      const solid = object.has(Obstacle.Solid) ? JSON.stringify(object.get(Obstacle.Solid)) : "";
      const look = object.isA("Player") ? `hue ${hueOf(name)}` : `${name} ${solid}`;
      pair = this.#byLook.get(look) ?? [this.#draw(object, -1), this.#draw(object, 1)];
      this.#byLook.set(look, pair);
      this.#byObject.set(object, pair);
    }
    return pair[facing < 0 ? 0 : 1];
  }

  #draw(object: WorldObject, facing: number): Sprite {
    const name = object.get(Thing.Name);
    const size = object.has(Obstacle.Solid) ? object.get(Obstacle.Solid) : { x: 0, y: 0, z: 0 };
    const isSmall = object.isA("Player") || object.isA("Dog");
    const sprite = document.createElement("canvas");
    sprite.width = 2 * Math.ceil((isSmall ? 0.6 : size.x / 2 + 1.7) * this.pixelsPerMetre);
    sprite.height = 2 * Math.ceil((isSmall ? 1.85 : size.z / 2 + 3.8) * this.pixelsPerMetre);

    const context = sprite.getContext("2d") as CanvasRenderingContext2D;
    context.translate(sprite.width / 2, sprite.height / 2);
    context.scale(facing * this.pixelsPerMetre, this.pixelsPerMetre);
    const brush = new Brush(context);
    if (object.isA("Player")) {
      person(brush, `hsl(${hueOf(name)} 62% 54%)`);
    } else {
      (figures[name] ?? figures[object.type.name] ?? figures.Loot)(brush, size);
    }
    return sprite;
  }
}
