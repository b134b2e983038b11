import { type Child, fill, h } from "../common/dom.js";
import type { Api, Operator } from "./api.js";
import type { Pulse } from "./pulse.js";

export interface Context {
  api: Api;
  operator: Operator;
  pulse: Pulse;

  /** What follows the screen's name in the address. */
  argument: string;

  /** Aborted when the operator goes to another screen. */
  signal: AbortSignal;
}

export type Screen = (context: Context) => Child[];

export function link(screen: string, argument: string, ...label: Child[]): HTMLAnchorElement {
  return h("a", { href: `#${screen}/${encodeURIComponent(argument)}` }, ...label);
}

/** Runs `look` now, and again that long after each time. Returns a line that shows any failure. */
export function keepLooking(
  signal: AbortSignal,
  pauseMs: number,
  look: () => Promise<void>,
): HTMLElement {
  const problem = h("p", { className: "problem", role: "alert" });
  void (async () => {
    while (!signal.aborted) {
      await look().then(
        () => fill(problem),
        (error: Error) => fill(problem, error.message),
      );
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  })();
  return problem;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", "card", h("h2", {}, title), ...children);
}

export function table(headings: string[], rows: Child[][], ifEmpty: string): HTMLElement {
  if (rows.length === 0) return h("p", "dim", ifEmpty);
  const head = h("tr", {}, ...headings.map((heading) => h("th", {}, heading)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("div", "scroller", h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)));
}

/** A value as a command line takes it. */
export function textOf(value: unknown): string {
  if (Array.isArray(value) && value.every((part) => typeof part === "number"))
    return value.join(",");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Replaces an element's contents only if its data has changed, so a click is not lost to it. */
export function whenChanged<Data>(element: Element, render: (data: Data) => Child[]) {
  let shown = "";
  return (data: Data): void => {
    const text = JSON.stringify(data);
    if (text !== shown) fill(element, ...render(data));
    shown = text;
  };
}

/** An instance's name without the long half of its id. */
export function shortName(scene: string): string {
  return scene.replace(/#.*-/, " ");
}
