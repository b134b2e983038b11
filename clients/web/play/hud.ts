import type { Client } from "@throng/client";
import { button, fill, h } from "../common/dom.js";
import { Player } from "../generated/classes.js";
import type { Controls } from "./controls.js";

function bar(kind: string, value: number, most: number, text: string): HTMLElement {
  const level = h("i");
  level.style.width = `${(100 * value) / most}%`;
  return h("div", `bar ${kind}`, level, h("span", {}, text));
}

/** What is always on the screen: the character, the readout, and the next thing to do. */
export class Hud {
  readonly #status = h("div", "card status");
  readonly #readout = h("div", "card readout");
  readonly #notice = h("div", { className: "card notice", hidden: true });
  readonly #action = button("", () => this.#act(), "primary action");
  readonly parts = [this.#status, this.#readout, this.#notice, this.#action];
  #frames = 0;
  #measured = { at: performance.now(), bytes: 0 };

  constructor(
    private readonly client: Client,
    private readonly controls: Controls,
  ) {
    this.#measure();
    setInterval(() => this.#refresh(), 120);
    setInterval(() => this.#measure(), 1000);
  }

  countFrame(): void {
    this.#frames++;
  }

  #act(): void {
    this.controls.target = this.controls.suggestion()?.object;
    this.#action.blur();
  }

  #refresh(): void {
    const { player, arrival, stage } = this.client;
    const isDead = player?.get(Player.Health) === 0;
    this.#notice.hidden = stage !== "resuming" && !isDead;
    fill(this.#notice, isDead ? "You have fallen, and will wake in town." : "Reconnecting…");

    const label = this.controls.suggestion()?.label ?? "";
    this.#action.hidden = label === "";
    if (this.#action.textContent !== label) fill(this.#action, label);
    if (!player || !arrival) return;

    const level = player.get(Player.Level);
    const [health, most] = [player.get(Player.Health), player.get(Player.MaxHealth)];
    const earned = player.get(Player.Experience) - 50 * level * (level - 1);
    const strength = `Attack ${player.get(Player.Attack)} · Defence ${player.get(Player.Defence)}`;
    fill(
      this.#status,
      h(
        "div",
        "row",
        h("b", "grow", player.get(Player.Name)),
        h("span", "dim", arrival.scene.split("#")[0]),
      ),
      bar("health", health, most, `${health} / ${most}`),
      bar("experience", earned, 100 * level, `Level ${level}`),
      h(
        "div",
        "row",
        h("small", "dim grow", strength),
        h("b", "gold", `${player.get(Player.Gold)} gold`),
      ),
    );
  }

  #measure(): void {
    const { world, traffic } = this.client;
    const before = this.#measured;
    this.#measured = { at: performance.now(), bytes: traffic.bytesReceived };
    const seconds = Math.max(0.5, (this.#measured.at - before.at) / 1000);
    const figures: [string, string][] = [
      [String(world.size), "in view"],
      [((traffic.bytesReceived - before.bytes) / 1000 / seconds).toFixed(1), "kB/s"],
      [traffic.latencyMs > 0 ? traffic.latencyMs.toFixed(0) : "–", "ms"],
      [(this.#frames / seconds).toFixed(0), "fps"],
    ];
    fill(
      this.#readout,
      ...figures.map(([value, unit]) => h("span", {}, h("b", {}, value), ` ${unit}`)),
    );
    this.#frames = 0;
  }
}
