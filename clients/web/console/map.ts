import { fill, fitted, h } from "../common/dom.js";
import { word } from "./api.js";
import { legendKey, palette } from "./chart.js";
import type { SceneRow } from "./overview.js";
import { keepLooking, type Screen, shortName, whenChanged } from "./screen.js";

interface ObjectRow {
  id: string;
  class: string;
  name: string;
  position: string;
  solid?: string;
  more?: number;
}

interface Dot {
  row: ObjectRow;
  x: number;
  y: number;
}

const wallColour = "#566273";

/** Fits the scene, or all that is in it if that is much smaller. Returns where each dot is. */
function drawMap(
  canvas: HTMLCanvasElement,
  width: number,
  rows: ObjectRow[],
  colours: Map<string, string>,
): Dot[] {
  const parts = (text: string): number[] => text.split(",").map(Number);
  const places = rows.map((row) => parts(row.position));
  const reach = places.reduce((most, [x, , z]) => Math.max(most, Math.abs(x), Math.abs(z)), 20);
  const side = canvas.clientWidth;
  const scale = side / Math.min(width, reach * 3);

  const context = fitted(canvas);
  context.clearRect(0, 0, side, side);
  context.fillStyle = "#1d2733";
  for (let line = 1; line < 10; line++) {
    context.fillRect((line * side) / 10, 0, 1, side);
    context.fillRect(0, (line * side) / 10, side, 1);
  }
  context.fillStyle = "#9aa9bb";
  context.font = "11px system-ui";
  context.fillText(`Each square is ${Number((side / scale / 10).toPrecision(2))} m`, 8, side - 8);

  const radius = rows.length > 500 ? 2 : 3.5;
  return rows.map((row, index) => {
    const [x, y] = [side / 2 + places[index][0] * scale, side / 2 - places[index][2] * scale];
    const [across, , down] = row.solid ? parts(row.solid).map((part) => part * scale) : [];
    context.fillStyle = colours.get(row.class) ?? wallColour;
    context.beginPath();
    if (row.solid) context.rect(x - across / 2, y - down / 2, across, down);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    return { row, x, y };
  });
}

export const map: Screen = ({ api, argument, signal }) => {
  const choice = h("select", { ariaLabel: "Scene" });
  const canvas = h("canvas", "map");
  const legend = h("div", "legend");
  const hint = h("span", "dim grow");
  const colours = new Map([["Player", palette[0]]]);
  let dots: Dot[] = [];

  const dotAt = ({ offsetX, offsetY }: MouseEvent): ObjectRow | undefined => {
    const gap = (dot: Dot): number => Math.hypot(dot.x - offsetX, dot.y - offsetY);
    return dots.filter((dot) => gap(dot) < 12).sort((a, b) => gap(a) - gap(b))[0]?.row;
  };
  canvas.onmousemove = (event) => {
    const row = dotAt(event);
    canvas.title = row ? `${row.class} ${row.name}` : "";
    canvas.style.cursor = row ? "pointer" : "";
  };
  canvas.onclick = (event) => {
    const row = dotAt(event);
    if (row) location.hash = `#object/${row.id}`;
  };
  choice.onchange = () => {
    location.hash = `#map/${encodeURIComponent(choice.value)}`;
  };
  const showChoices = whenChanged<string[]>(choice, (names) =>
    names.map((name) => h("option", { value: name }, shortName(name))),
  );

  const problem = keepLooking(signal, 400, async () => {
    const scenes = (await api.run<SceneRow[]>("scenes")).sort((a, b) => b.players - a.players);
    argument ||= scenes[0]?.name ?? "";
    const scene = scenes.find(({ name }) => name === argument);
    if (document.activeElement !== choice) {
      showChoices(scenes.map(({ name }) => name).sort());
      choice.value = argument;
    }
    choice.hidden = scenes.length === 0;
    canvas.hidden = legend.hidden = !scene;
    fill(
      hint,
      scene
        ? "Click anything to inspect it."
        : `${argument || "No scene"} is ${argument ? "not " : ""}loaded.`,
    );
    if (!scene) return;

    const rows = await api.run<ObjectRow[]>(`objects ${word(scene.name)}`);
    const more = rows.at(-1)?.more && rows.pop()?.more;
    const counts = new Map<string, number>();
    for (const row of rows) {
      counts.set(row.class, (counts.get(row.class) ?? 0) + 1);
      if (colours.has(row.class)) continue;
      colours.set(row.class, row.solid ? wallColour : palette[colours.size % palette.length]);
    }
    dots = drawMap(canvas, scene.width, rows, colours);
    const keys = [...counts]
      .sort()
      .map(([name, count]) => legendKey(colours.get(name) ?? "", `${name}: ${count}`));
    fill(legend, ...keys, !!more && h("span", {}, `Not shown: ${more}`));
  });
  return [problem, h("section", "card", h("div", "row", choice, hint), canvas, legend)];
};
