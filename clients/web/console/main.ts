import "../common/base.css";
import "./style.css";
import { button, fill, form, h, labelled } from "../common/dom.js";
import { Api, ApiError, type Operator } from "./api.js";
import { audit } from "./audit.js";
import { inspector } from "./inspector.js";
import { map } from "./map.js";
import { overview } from "./overview.js";
import { players } from "./players.js";
import { Pulse } from "./pulse.js";
import { keepLooking, type Screen } from "./screen.js";
import { terminal } from "./terminal.js";

const screens = new Map<string, [title: string, Screen]>([
  ["overview", ["Overview", overview]],
  ["map", ["Map", map]],
  ["players", ["Players", players]],
  ["object", ["", inspector]],
  ["audit", ["Audit", audit]],
  ["command", ["Command", terminal]],
]);

/** Unlike decodeURIComponent, it does not throw on a stray percent sign. */
function decoded(text: string): string {
  return new URLSearchParams(`text=${text}`).get("text") ?? "";
}

function signOut(): void {
  sessionStorage.clear();
  location.reload();
}

function showConsole(api: Api, operator: Operator): void {
  const [nav, main] = [h("nav"), h("main", "stack")];
  const pulse = new Pulse(api);
  let visit = new AbortController();

  function route(): void {
    const [name, argument = ""] = location.hash.slice(1).split("/").map(decoded);
    const current = screens.has(name) ? name : "overview";
    const links = [...screens].map(
      ([key, [title]]) =>
        title && h("a", { href: `#${key}`, ariaCurrent: key === current ? "page" : null }, title),
    );
    visit.abort();
    visit = new AbortController();
    fill(nav, ...links);
    fill(
      main,
      ...(screens.get(current)?.[1]({ api, operator, pulse, argument, signal: visit.signal }) ??
        []),
    );
  }

  keepLooking(new AbortController().signal, 1000, () =>
    pulse.take().catch((error) => {
      if (error instanceof ApiError && error.status === 401) signOut();
    }),
  );
  const role = operator.role !== operator.name && ` · ${operator.role}`;
  const who = h("span", "dim grow who", operator.name, role);
  fill(
    document.body,
    h("header", {}, h("b", {}, "Throng"), nav, who, button("Sign out", signOut)),
    main,
  );
  addEventListener("hashchange", route);
  route();
}

async function signIn(key: string): Promise<void> {
  const api = new Api(key);
  const operator = await api.operator();
  sessionStorage.setItem("key", key);
  showConsole(api, operator);
}

function showDoor(): void {
  const key = h("input", { type: "password", autocomplete: "current-password", required: true });
  const news = h("p", { className: "problem", role: "alert" });
  const submit = () => signIn(key.value.trim()).catch((error: Error) => fill(news, error.message));
  const card = form(
    "card door",
    submit,
    h("h1", {}, "Throng"),
    h("p", "dim", "The GM console. The first operator's key is in the file data/secrets/gm."),
    labelled("Key", key),
    h("button", "primary", "Sign in"),
    news,
  );
  fill(document.body, card);
  key.focus();
}

const kept = sessionStorage.getItem("key");
if (kept) signIn(kept).catch(showDoor);
else showDoor();
