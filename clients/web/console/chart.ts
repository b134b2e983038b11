import { fill, fitted, h } from "../common/dom.js";
import { historyMs, type Sample, type Server } from "./pulse.js";

export const palette = [
  "#6cb6ff",
  "#f2b84b",
  "#6fcf7f",
  "#e0a8ff",
  "#f0766b",
  "#5fd4d0",
  "#d7dde5",
];

/** The least of 2, 4, 10, 20, 40 and so on that is above the value. */
function roundUp(value: number): number {
  for (let scale = 1; ; scale *= 10) {
    const step = [2, 4, 10].find((each) => each * scale > value);
    if (step) return step * scale;
  }
}

/** One line for each game, over the last two minutes. */
export class Chart {
  readonly #canvas = h("canvas", "chart");
  readonly #legend = h("div", "legend");
  readonly parts = [this.#canvas, this.#legend];

  constructor(
    private readonly read: (game: Server) => number,
    private readonly format: (value: number) => string,
  ) {}

  draw(samples: readonly Sample[]): void {
    const context = fitted(this.#canvas);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const top = roundUp(Math.max(0, ...samples.flatMap(({ games }) => games.map(this.read))));
    const now = samples.at(-1)?.at ?? 0;
    const xOf = (at: number): number => width - 4 - ((now - at) / historyMs) * (width - 44);
    const yOf = (value: number): number => 8 + (1 - value / top) * (height - 30);

    context.clearRect(0, 0, width, height);
    Object.assign(context, {
      font: "11px system-ui",
      textAlign: "right",
      lineWidth: 2,
      lineJoin: "round",
    });
    for (const value of [0, top / 2, top]) {
      context.fillStyle = "#334153";
      context.fillRect(40, Math.round(yOf(value)), width, 1);
      context.fillStyle = "#9aa9bb";
      context.fillText(String(value), 34, yOf(value) + 4);
    }
    context.fillText("now", width - 2, height - 4);
    context.fillText("1 min ago", xOf(now - historyMs / 2) + 24, height - 4);

    const keys = (samples.at(-1)?.games ?? []).map((latest, index) => {
      const colour = palette[index % palette.length];
      context.strokeStyle = context.fillStyle = colour;
      context.beginPath();
      for (const { at, games } of samples) {
        const game = games.find(({ name }) => name === latest.name);
        if (game) context.lineTo(xOf(at), yOf(this.read(game)));
      }
      context.stroke();
      context.fillRect(xOf(now) - 2, yOf(this.read(latest)) - 2, 5, 5);
      return legendKey(colour, `${latest.name}: ${this.format(this.read(latest))}`);
    });
    fill(this.#legend, ...keys);
  }
}

export function legendKey(colour: string, label: string): HTMLElement {
  const dot = h("i");
  dot.style.background = colour;
  return h("span", {}, dot, label);
}
