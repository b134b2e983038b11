import { h } from "../common/dom.js";
import { keepLooking, type Screen, table, textOf, whenChanged } from "./screen.js";

interface Deed {
  time: string;
  operator: string;
  line: string;
  outcome: string;
  changes: Record<string, [before: unknown, after: unknown]> | null;
}

function describe(changes: Deed["changes"]): HTMLElement {
  const lines = Object.entries(changes ?? {}).map(([place, [before, after]]) =>
    h("div", {}, `${place}: ${textOf(before)} → ${textOf(after)}`),
  );
  return h("div", "changes", ...lines);
}

export const audit: Screen = ({ api, signal }) => {
  const card = h("section", "card audit");
  const show = whenChanged<Deed[]>(card, (deeds) => {
    const rows = deeds.map(({ time, operator, line, outcome, changes }) => [
      h("span", "dim", time),
      operator,
      h("code", {}, line),
      h("span", outcome === "done" ? "good" : "problem", outcome),
      describe(changes),
    ]);
    return [
      table(
        ["Time", "Operator", "Command", "Outcome", "Changes"],
        rows,
        "No operator has changed anything yet.",
      ),
    ];
  });
  return [keepLooking(signal, 2000, async () => show(await api.run<Deed[]>("audit 100"))), card];
};
