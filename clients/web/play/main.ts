import "../common/base.css";
import "./style.css";
import { Client } from "@throng/client";
import { fill, h, toast } from "../common/dom.js";
import * as names from "../generated/classes.js";
import { Actors } from "./actors.js";
import { chatBox } from "./chat.js";
import { Controls } from "./controls.js";
import { door } from "./door.js";
import { Hero } from "./hero.js";
import { Hud } from "./hud.js";
import { Items } from "./items.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";

const client = new Client({ login: location.origin.replace(/^http/, "ws"), names });
const actors = new Actors(client);
const items = new Items(client);
const hero = new Hero(client);
const panel = new Panel(client, items);
const stage = new Stage(client, actors, hero);
const controls = new Controls(client, stage, hero, panel, items);
const hud = new Hud(client, controls);
const overlay = h(
  "div",
  { className: "overlay", hidden: true },
  ...hud.parts,
  chatBox(client),
  panel.root,
);

const entrance = door(client, async () => {
  overlay.hidden = false;
  await items.load().catch(toast);
  panel.refresh();
});
client.on("disconnect", () => {
  overlay.hidden = true;
});
fill(document.body, stage.canvas, overlay, entrance);

let last = performance.now();
function frame(): void {
  const now = performance.now();
  controls.update(Math.min(0.1, (now - last) / 1000), now);
  stage.draw(now, controls.target);
  hud.countFrame();
  last = now;
  requestAnimationFrame(frame);
}
frame();
