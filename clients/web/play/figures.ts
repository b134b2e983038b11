// How each thing looks. Creatures face right.

import type { Vector3 } from "@throng/client";
import type { Brush } from "./brush.js";

type Figure = (brush: Brush, size: Vector3) => void;

export function person(brush: Brush, coat: string, skin = "#f3cfa6", hair = "#4b3324"): Brush {
  return brush
    .shadow(0.5)
    .box("#2e2a33", -0.15, 0, 0.2, 0.45, 0.06)
    .box("#2e2a33", 0.15, 0, 0.2, 0.45, 0.06)
    .box(coat, 0, 0.35, 0.76, 0.8, 0.24)
    .box("#00000040", 0, 0.55, 0.76, 0.09)
    .oval(hair, -0.03, 1.44, 0.35)
    .oval(skin, 0.06, 1.36, 0.28)
    .oval("#2e2a33", 0.18, 1.4, 0.04)
    .oval(skin, 0.4, 0.68, 0.11);
}

function beast(brush: Brush, fur: string, dark: string, size: number): Brush {
  const leg = (x: number): Brush => brush.box(dark, x * size, 0, 0.16 * size, 0.4 * size, 0.04);
  brush.shadow(0.8 * size);
  [-0.45, -0.22, 0.2, 0.43].forEach(leg);
  return brush
    .shape(dark, [-0.55 * size, 0.55 * size], [-size, 0.85 * size], [-0.6 * size, 0.75 * size])
    .oval(fur, 0, 0.58 * size, 0.68 * size, 0.36 * size)
    .shape(dark, [0.42 * size, 0.9 * size], [0.52 * size, 1.25 * size], [0.7 * size, 0.95 * size])
    .oval(fur, 0.62 * size, 0.76 * size, 0.3 * size)
    .oval(dark, 0.9 * size, 0.68 * size, 0.17 * size, 0.11 * size)
    .oval("#15110f", 0.72 * size, 0.84 * size, 0.045);
}

function herb(brush: Brush, leaf: string, flower: string): void {
  brush.shadow(0.4);
  for (const x of [-0.28, 0.28, 0]) {
    brush.oval(leaf, x, 0.3, 0.15, 0.36).oval(flower, x, 0.68 - Math.abs(x) / 3, 0.1);
  }
}

/** Its footprint, raised by a little of its height, as if seen from above and in front. */
function block(brush: Brush, { x, z }: Vector3, rise: number, side: string, top: string): Brush {
  return brush
    .box("#00000030", 0.25, -z / 2 - 0.25, x, z, 0.3)
    .box(side, 0, -z / 2, x, z, 0.12)
    .box(top, 0, -z / 2 + rise, x, z, 0.12);
}

const house: Figure = (brush, size) => {
  const [front, rise] = [-size.z / 2, 2.4];
  block(brush, size, 0, "#e6d5b0", "#e6d5b0").box("#b9a37c", 0, front, size.x, 0.35);
  brush.box("#6b4429", 0, front, 1.2, 1.8, 0.15).oval("#f2b84b", 0.35, front + 0.85, 0.07);
  for (const x of [-size.x / 3.3, size.x / 3.3]) {
    brush.box("#6b4429", x, front + 0.8, 1.3, 1.1, 0.1).box("#ffe7a3", x, front + 0.93, 1.04, 0.84);
  }

  const depth = size.z - 1.4;
  brush.box("#a8503a", 0, front + rise, size.x + 0.6, depth, 0.2);
  brush.box("#c4674a", 0, front + rise + depth * 0.58, size.x + 0.6, depth * 0.42, 0.2);
  for (let y = 0.6; y < depth; y += 0.62)
    brush.box("#00000018", 0, front + rise + y, size.x + 0.6, 0.09);
  brush.box("#77706b", size.x / 3.5, front + rise + depth * 0.6, 0.9, 1.4, 0.08);
};

const portal: Figure = (brush) => {
  brush.oval("#8f7bff40", 0, 0, 1.6, 0.7).box("#8d939c", 0, 0, 2.3, 2.7, 0.8);
  brush.box("#3b2a8a", 0, 0, 1.6, 2.3, 0.7).oval("#7a63f0", 0, 1.1, 0.62, 0.95);
  brush.oval("#c9bfff", 0, 1.1, 0.3, 0.55);
};

/** By an object's Name, or failing that by its class. */
export const figures: Record<string, Figure> = {
  Smith: (brush) => person(brush, "#5d4037").box("#b9c0c8", 0.45, 0.85, 0.42, 0.2, 0.04),
  Merchant: (brush) => person(brush, "#3f9d6b").box("#fff6e5", 0.05, 0.38, 0.44, 0.55, 0.1),
  Skeleton: (brush) => person(brush, "#cfcabb", "#eee9da", "#eee9da").oval("#222", 0.02, 1.4, 0.07),
  Wight: (brush) =>
    person(brush, "#33235c", "#9fe3d5", "#1d1433").shape(
      "#f2b84b",
      [-0.3, 1.65],
      [-0.3, 2],
      [-0.14, 1.82],
      [0, 2.05],
      [0.14, 1.82],
      [0.3, 2],
      [0.3, 1.65],
    ),
  Boar: (brush) =>
    beast(brush, "#7a5338", "#4d3221", 1).shape("#fff", [0.85, 0.6], [1.08, 0.92], [0.97, 0.58]),
  Monster: (brush) => beast(brush, "#8d96a3", "#59616d", 1.15),
  Dog: (brush) => beast(brush, "#e2b36b", "#a9743a", 0.55),
  Hare: (brush) => beast(brush, "#cdbba3", "#a08c72", 0.45).oval("#cdbba3", 0.22, 0.72, 0.06, 0.24),
  Critter: (brush) =>
    brush
      .shadow(0.35)
      .oval("#fffaf0", 0, 0.32, 0.34, 0.27)
      .oval("#e4493c", 0.24, 0.8, 0.09)
      .oval("#fffaf0", 0.24, 0.62, 0.16)
      .shape("#f2b84b", [0.36, 0.68], [0.52, 0.6], [0.36, 0.54]),
  Sage: (brush) => herb(brush, "#a7c4a0", "#b58df0"),
  Herb: (brush) => herb(brush, "#2f8f56", "#e9fff0"),
  Loot: (brush) =>
    brush
      .shadow(0.42)
      .oval("#b98a4b", 0, 0.3, 0.38, 0.34)
      .shape("#b98a4b", [0, 0.5], [-0.22, 0.85], [0.22, 0.85])
      .oval("#ffd866", 0, 0.3, 0.14),
  Portal: portal,
  House: house,
  Tree: (brush) =>
    brush
      .shadow(1.7)
      .box("#6b4429", 0, -0.3, 0.7, 1.9, 0.2)
      .oval("#24603a", 0, 2.7, 1.9, 1.65)
      .oval("#2f7a46", -0.35, 3.05, 1.35, 1.15)
      .oval("#44965a", -0.6, 3.4, 0.65, 0.5),
  Rock: (brush, { x, z }) =>
    brush
      .oval("#00000030", 0.2, -0.3, x * 0.58, z * 0.52)
      .box("#6f757d", 0, -z / 2, x, z + 0.4, 1.1)
      .box("#959ca5", -0.15, -z / 2 + 0.9, x - 0.5, z - 0.5, 1)
      .oval("#b1b8c0", -0.6, 0.8, 0.7, 0.4),
  Well: (brush) =>
    brush
      .shadow(1.4)
      .box("#7d838b", 0, -1, 2.2, 1.6, 0.7)
      .oval("#aab0b8", 0, 0.5, 1.1, 0.8)
      .oval("#2f6fa8", 0, 0.5, 0.78, 0.52),
  Obstacle: (brush, size) => block(brush, size, 1.1, "#565c66", "#8a919c"),
};
