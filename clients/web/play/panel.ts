import type { Client, WorldObject } from "@throng/client";
import { button, type Child, fill, form, h, labelled, toast } from "../common/dom.js";
import { Player, Thing } from "../generated/classes.js";
import { BuySchema, SellSchema, UseSchema } from "../generated/demo_pb.js";
import { apart } from "./geometry.js";
import { effectOf, type Items } from "./items.js";
import { Trading } from "./trading.js";

type Tab = "Bag" | "Shop" | "Trade";

function itemLine(name: string, note: string, ...actions: Child[]): HTMLElement {
  const words = h("div", "grow", h("div", {}, name), h("small", "dim", note));
  return h("div", "row item", words, ...actions);
}

/** The bag, the shop and trade, one at a time. */
export class Panel {
  readonly root = h("div", "panel");
  readonly #trading: Trading;
  readonly #motto = h("input", { maxLength: 50, placeholder: "Shown to whoever trades with you" });
  #tab?: Tab;
  #merchant?: WorldObject;

  constructor(
    private readonly client: Client,
    private readonly items: Items,
  ) {
    this.#trading = new Trading(client, items, () => this.#show("Trade"));
    const refreshIfOwn = (object: WorldObject): void => {
      if (object === client.player && this.#tab !== "Trade") queueMicrotask(() => this.refresh());
    };
    client.on("disconnect", () => {
      this.#motto.value = "";
    });
    client.world.onEnter(refreshIfOwn);
    client.world.observe(Player.Bag, refreshIfOwn);
    client.world.observe(Player.Gold, refreshIfOwn);
    client.world.observe(Player.Position, (player, _before, now) => {
      const stall = this.#merchant?.present && this.#merchant.get(Thing.Position);
      if (player !== client.player || !this.#merchant || (stall && apart(stall, now) < 5)) return;
      this.#merchant = undefined;
      if (this.#tab === "Shop") this.#show(undefined);
    });
  }

  toggle(tab: Tab): void {
    this.#show(this.#tab === tab ? undefined : tab);
  }

  visitShop(merchant: WorldObject): void {
    this.#merchant = merchant;
    this.#show("Shop");
  }

  tradeWith(partner: WorldObject): void {
    this.#trading.partner = partner;
    this.#show("Trade");
  }

  refresh(): void {
    const tabs = (["Bag", "Shop", "Trade"] as const).map((tab) =>
      button(tab, () => this.toggle(tab), tab === this.#tab ? "primary" : ""),
    );
    const { player } = this.client;
    const isTyping = document.activeElement === this.#motto;
    const scrolled = this.root.querySelector(".sheet")?.scrollTop ?? 0;
    const sheet = player && this.#tab && h("div", "card sheet", ...this.#contents(player));
    fill(this.root, sheet, h("div", "row tabs", ...tabs));
    sheet?.scrollTo(0, scrolled);
    if (isTyping) this.#motto.focus();
  }

  #show(tab: Tab | undefined): void {
    this.#tab = tab;
    this.refresh();
  }

  #contents(player: WorldObject): Child[] {
    if (this.#tab === "Trade") return this.#trading.contents(player);
    return this.#tab === "Bag" ? this.#bag(player) : this.#shop(player);
  }

  #bag(player: WorldObject): Child[] {
    const lines = [...player.rows(Player.Bag).values()].map(({ Item: id, Count, Worn }) => {
      const item = this.items.find(id);
      const verb = item?.slot ? ["Wear", "Take off"][Worn] : "Use";
      const use = () => this.client.call(UseSchema, { item: id }).catch(toast);
      return itemLine(
        `${this.items.nameOf(id)}${Count > 1 ? ` × ${Count}` : ""}`,
        `${effectOf(item)}${Worn ? ", worn" : ""}`,
        !!(item?.slot || item?.heals || item?.pet) && button(verb, use),
      );
    });

    this.#motto.value ||= player.get(Player.Motto);
    const saveMotto = () =>
      this.client
        .upload(player, Player.Motto, this.#motto.value)
        .then(() => toast("Saved."), toast);
    return [
      h("h2", {}, "Bag"),
      ...(lines.length > 0 ? lines : [h("p", "dim", "It is empty.")]),
      form("", saveMotto, labelled("Motto", this.#motto)),
    ];
  }

  #shop(player: WorldObject): Child[] {
    const merchant = this.#merchant?.present && this.#merchant.get(Thing.Name);
    if (!merchant)
      return [h("h2", {}, "Shop"), h("p", "dim", "Click the smith or the grocer in town.")];

    const wares = this.items.all
      .filter((item) => item.soldBy === merchant)
      .map((item) => {
        const buy = () => this.client.call(BuySchema, { item: item.id }).catch(toast);
        const action = button(`Buy for ${item.price}`, buy);
        action.disabled = item.price > player.get(Player.Gold);
        return itemLine(item.name, effectOf(item), action);
      });
    const belongings = [...player.rows(Player.Bag).values()].map(({ Item: id, Count }) => {
      const sell = () => this.client.call(SellSchema, { item: id }).catch(toast);
      const price = (this.items.find(id)?.price ?? 0n) / 2n;
      return itemLine(
        this.items.nameOf(id),
        `You have ${Count}`,
        button(`Sell for ${price}`, sell),
      );
    });
    return [h("h2", {}, merchant), ...wares, h("h3", "dim", "Your things"), ...belongings];
  }
}
