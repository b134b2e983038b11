import type { WorldObject } from "@throng/client";
import { Thing } from "../generated/classes.js";

/** A place on the ground, in metres. */
export interface Spot {
  x: number;
  z: number;
}

export function apart(a: Spot, b: Spot): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

export function nearest(
  objects: Iterable<WorldObject>,
  spot: Spot,
  within: number,
  wanted: (object: WorldObject) => boolean,
): WorldObject | undefined {
  let best: WorldObject | undefined;
  for (const object of objects) {
    const distance = object.parent ? Infinity : apart(object.get(Thing.Position), spot);
    if (distance < within && wanted(object)) [best, within] = [object, distance];
  }
  return best;
}
