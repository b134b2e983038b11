import { appendLine, fill, form, h } from "../common/dom.js";
import { type Screen, table, textOf } from "./screen.js";

const mostRows = 200;

// They outlast a visit to another screen.
const log = h(
  "div",
  { className: "transcript", role: "log" },
  h("p", "dim", "Type help to list the commands. Tab completes, and Up recalls."),
);
const history: string[] = [];

function render(answer: unknown): HTMLElement {
  if (answer === null) return h("p", "good", "Done.");
  if (!Array.isArray(answer) || answer.some((row) => typeof row !== "object" || !row)) {
    return h("pre", {}, JSON.stringify(answer, null, 2));
  }

  const shown: Record<string, unknown>[] = answer.slice(0, mostRows);
  const columns = [...new Set(shown.flatMap(Object.keys))];
  const rows = shown.map((row) => columns.map((column) => textOf(row[column] ?? "")));
  const more = answer.length > mostRows && h("p", "dim", `And ${answer.length - mostRows} more.`);
  return h("div", {}, table(columns, rows, "None."), more);
}

export const terminal: Screen = ({ api }) => {
  const input = h("input", {
    className: "grow",
    ariaLabel: "Command",
    spellcheck: false,
    autocapitalize: "off",
  });
  const choices = h("p", "dim");
  let recalled = history.length;

  async function run(): Promise<void> {
    const line = input.value.trim();
    if (!line) return;
    recalled = history.push(line);
    input.value = "";
    fill(choices);

    const entry = h("div", "entry", h("code", {}, `› ${line}`));
    appendLine(log, entry);
    entry.append(
      await api.run(line).then(render, (error: Error) => h("p", "problem", error.message)),
    );
    log.scrollTop = log.scrollHeight;
  }

  async function complete(): Promise<void> {
    const words = await api.complete(input.value).catch(() => []);
    fill(choices, words.length > 1 && words.join("  "));
    if (words.length === 1) input.value = input.value.replace(/(\\.|\S)*$/, () => `${words[0]} `);
  }

  input.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) {
      recalled = Math.max(0, Math.min(history.length, recalled + step));
      input.value = history[recalled] ?? "";
    } else if (event.key === "Tab" && input.value && !event.shiftKey) {
      void complete();
    } else {
      return;
    }
    event.preventDefault();
  };
  queueMicrotask(() => input.focus());
  return [
    h("section", "card", log, choices, form("row", run, input, h("button", "primary", "Run"))),
  ];
};
