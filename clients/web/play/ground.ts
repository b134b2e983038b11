import { Brush } from "./brush.js";

export const tileMetres = 24;

/** The same numbers each time, so that the ground does not change with the window's size. */
function dice(): () => number {
  let state = 1;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

function paintFlagstones(brush: Brush, roll: () => number): void {
  brush.box("#1d1c26", tileMetres / 2, -tileMetres, tileMetres, tileMetres);
  for (let y = 0; y < tileMetres; y += 1.5) {
    for (let x = 0; x < tileMetres; x += 2) {
      const colour = `hsl(250 10% ${20 + roll() * 5}%)`;
      const middle = x + (y % 3 === 0 ? 0 : 1);
      for (const wrap of [0, tileMetres])
        brush.box(colour, middle + wrap, -y - 1.45, 1.9, 1.4, 0.15);
    }
  }
}

function paintGrass(brush: Brush, roll: () => number, hue: number): void {
  brush.box(`hsl(${hue} 36% 42%)`, tileMetres / 2, -tileMetres, tileMetres, tileMetres);
  const scatter = (count: number, margin: number, paint: (x: number, y: number) => void): void => {
    const along = (): number => margin + roll() * (tileMetres - 2 * margin);
    for (let i = 0; i < count; i++) paint(along(), -along());
  };
  scatter(26, 2.6, (x, y) => brush.oval(roll() < 0.5 ? "#ffffff07" : "#00000009", x, y, 2.6, 1.6));
  scatter(170, 0.3, (x, y) => {
    const blade = `hsl(${hue} 40% ${roll() < 0.5 ? 35 : 49}%)`;
    brush.shape(
      blade,
      [x - 0.16, y],
      [x - 0.18, y + 0.24],
      [x - 0.04, y + 0.08],
      [x + 0.04, y + 0.3],
      [x + 0.14, y],
    );
  });
  scatter(22, 0.3, (x, y) => brush.oval(roll() < 0.5 ? "#fff7d6" : "#ffd866", x, y, 0.08));
}

/** A square of a scene's ground that repeats without a seam. */
export function groundTile(scene: string, pixelsPerMetre: number): HTMLCanvasElement {
  const tile = document.createElement("canvas");
  tile.width = tile.height = tileMetres * pixelsPerMetre;
  const context = tile.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  context.scale(pixelsPerMetre, pixelsPerMetre);

  if (scene.startsWith("Crypt")) paintFlagstones(new Brush(context), dice());
  else paintGrass(new Brush(context), dice(), scene === "Town" ? 104 : 82);
  return tile;
}
