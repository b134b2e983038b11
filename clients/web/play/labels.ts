import type { WorldObject } from "@throng/client";
import { Monster } from "../generated/classes.js";
import type { Actor, Remark } from "./actors.js";
import { apart, type Spot } from "./geometry.js";

/** An actor, and where its feet are on the screen. */
export interface Placed {
  actor: Actor;
  x: number;
  y: number;
}

interface View {
  now: number;
  scale: number;
  centre: Spot;
  self?: WorldObject;
}

/** In a crowd, more would hide the crowd. */
const mostLabels = 40;

/** For each class that has a label: its colour, and its height in metres. */
const styles: Record<string, [colour: string, height: number]> = {
  Player: ["#ffffff", 2],
  Monster: ["#ffc9b8", 1.9],
  Merchant: ["#ffe08a", 2],
  Portal: ["#d6ccff", 2.9],
};

function write(
  context: CanvasRenderingContext2D,
  text: string,
  colour: string,
  x: number,
  y: number,
) {
  context.strokeText(text, x, y);
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

function drawHealth(context: CanvasRenderingContext2D, object: WorldObject, x: number, y: number) {
  const share = Math.min(1, object.get(Monster.Health) / object.get(Monster.MaxHealth));
  context.fillStyle = "#10151c";
  context.fillRect(x - 17, y, 34, 5);
  context.fillStyle = object.isA("Player") ? "#6fcf7f" : "#f0766b";
  context.fillRect(x - 16, y + 1, 32 * share, 3);
}

function drawSpeech(
  context: CanvasRenderingContext2D,
  { text, colour }: Remark,
  x: number,
  y: number,
) {
  const line = text.length > 40 ? `${[...text].slice(0, 39).join("")}…` : text;
  const width = context.measureText(line).width + 14;
  context.beginPath();
  context.roundRect(x - width / 2, y - 15, width, 21, 8);
  context.fillStyle = "#fffffff0";
  context.fill();
  context.fillStyle = colour;
  context.fillText(line, x, y);
}

/** Names, health bars, damage and speech, for those nearest to the hero. */
export function drawLabels(context: CanvasRenderingContext2D, placed: Placed[], view: View): void {
  Object.assign(context, { textAlign: "center", lineJoin: "round", lineWidth: 3 });
  Object.assign(context, { font: "600 12px system-ui, sans-serif", strokeStyle: "#10151cd0" });
  const labelled = placed
    .filter(({ actor }) => actor.object.type.name in styles)
    .map((each) => ({ ...each, distance: apart(each.actor, view.centre) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, mostLabels);

  const named: Placed[] = [];
  for (const each of labelled) {
    const { actor, x } = each;
    const [colour, height] = styles[actor.object.type.name];
    const y = each.y - height * view.scale;

    const overlaps = (other: Placed): boolean =>
      Math.abs(other.y - y) < 24 &&
      Math.abs(other.x - x) < 4 * (actor.name + other.actor.name).length;
    const hasRoom = !named.some(overlaps);
    if (actor.object.has(Monster.Health) && (hasRoom || actor.object.isA("Monster"))) {
      drawHealth(context, actor.object, x, y - 3);
    }
    if (hasRoom) {
      write(context, actor.name, actor.object === view.self ? "#9fd2ff" : colour, x, y - 7);
      named.push({ actor, x, y });
    }
    const age = view.now - (actor.remark?.since ?? -Infinity);
    if (actor.remark && age < 900)
      write(context, actor.remark.text, actor.remark.colour, x, y - 22 - age / 40);
    if (hasRoom && actor.speech && view.now - actor.speech.since < 4000)
      drawSpeech(context, actor.speech, x, y - 28);
  }
}
