import { h } from "../common/dom.js";
import { word } from "./api.js";
import { keepLooking, link, type Screen, shortName, table, whenChanged } from "./screen.js";

interface PlayerRow {
  name: string;
  id: string;
  account: string;
  scene: string;

  /** Only a search says, because the plain list is of those who are. */
  online?: boolean;
}

const mostShown = 100;

export const players: Screen = ({ api, signal }) => {
  const search = h("input", {
    type: "search",
    ariaLabel: "Search",
    placeholder: "The start of a name, or an account",
  });
  const results = h("div");

  const show = whenChanged<[string, PlayerRow[]]>(results, ([text, all]) => {
    const rows = all
      .slice(0, mostShown)
      .map(({ name, id, account, scene, online }) => [
        link("object", id, name),
        online === false ? h("span", "dim", "Offline") : h("span", "good", "Online"),
        shortName(scene),
        account,
      ]);
    return [
      table(
        ["Name", "State", "Scene", "Account"],
        rows,
        text ? "Nobody has such a name." : "Nobody is online.",
      ),
      all.length > mostShown &&
        h("p", "dim", `And ${all.length - mostShown} more; search to find one.`),
    ];
  });

  async function look(): Promise<void> {
    const text = search.value.trim();
    const found = await api.run<PlayerRow[]>(text ? `find ${word(text)}` : "players");
    if (text === search.value.trim())
      show([text, found.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))]);
  }

  // A failure shows at the next regular look.
  search.oninput = () => look().catch(() => {});
  return [keepLooking(signal, 3000, look), h("section", "card", search, results)];
};
