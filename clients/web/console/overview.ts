import { h } from "../common/dom.js";
import { Chart } from "./chart.js";
import type { Server } from "./pulse.js";
import {
  keepLooking,
  link,
  type Screen,
  section,
  shortName,
  table,
  whenChanged,
} from "./screen.js";

export interface SceneRow {
  name: string;
  players: number;
  objects: number;
  width: number;
  game: string;
}

interface Status {
  players: number;
  games: number;
  gates: number;
  maintenance: string;
}

const mostScenes = 50;

function tile(value: string | number, label: string): HTMLElement {
  return h("div", "card tile", h("b", {}, value), h("span", "dim", label));
}

export const overview: Screen = ({ api, pulse, signal }) => {
  const [tiles, servers, scenes] = [h("div", "tiles"), h("div"), h("div")];
  const players = new Chart((game) => game.load ?? 0, String);
  const ticks = new Chart(
    (game) => game.tick_ms ?? 0,
    (ms) => `${ms.toFixed(1)} ms`,
  );

  const showStatus = whenChanged<Status>(tiles, (status) => [
    tile(status.players.toLocaleString("en"), "Players"),
    tile(status.games, "Games"),
    tile(status.gates, "Gates"),
    tile(status.maintenance ? "Closed" : "Open", status.maintenance || "Logins"),
  ]);
  const showServers = whenChanged<Server[]>(servers, (all) => {
    const rows = all.map(({ name, open, load, tick_ms, address }) => [
      name,
      open === false ? h("span", "problem", "Closed") : h("span", "good", "Serving"),
      load ?? "",
      tick_ms === undefined ? "" : `${tick_ms.toFixed(1)} ms`,
      address ?? "",
    ]);
    return [table(["Name", "State", "Load", "Tick", "Address"], rows, "No server has joined.")];
  });
  const showScenes = whenChanged<SceneRow[]>(scenes, (all) => {
    const busiest = all.toSorted((a, b) => b.players - a.players).slice(0, mostScenes);
    const rows = busiest.map((each) => [
      link("map", each.name, shortName(each.name)),
      each.players,
      each.objects,
      each.game,
    ]);
    return [
      table(
        ["Name", "Players", "Objects", "Game"],
        rows,
        "No scene is loaded until a player needs it.",
      ),
      all.length > mostScenes && h("p", "dim", `And ${all.length - mostScenes} more.`),
    ];
  });

  const problem = keepLooking(signal, 1000, async () => {
    showStatus(await api.run<Status>("status"));
    showServers(pulse.servers);
    players.draw(pulse.samples);
    ticks.draw(pulse.samples);
    showScenes(await api.run<SceneRow[]>("scenes"));
  });
  return [
    problem,
    tiles,
    h(
      "div",
      "pair",
      section("Players", ...players.parts),
      section("Tick time, ms", ...ticks.parts),
    ),
    h("div", "pair", section("Servers", servers), section("Scenes", scenes)),
  ];
};
