import type { Client, WorldObject } from "@throng/client";
import { button, type Child, form, h, labelled, toast } from "../common/dom.js";
import { Player } from "../generated/classes.js";
import {
  AcceptSchema,
  type Goods,
  type Offered,
  OfferedSchema,
  OfferSchema,
} from "../generated/demo_pb.js";
import type { Items } from "./items.js";

/** The inputs for one side of an offer. */
function goodsForm(title: string, choices: [id: string, name: string][]) {
  const item = h("select", {}, h("option", { value: "" }, "No item"));
  item.append(...choices.map(([value, name]) => h("option", { value }, name)));
  const count = h("input", { type: "number", min: "1", value: "1", required: true });
  const gold = h("input", { type: "number", min: "0", value: "0", required: true });
  return {
    root: h(
      "div",
      "goods",
      labelled(title, item),
      labelled("Count", count),
      labelled("Gold", gold),
    ),
    read: () => ({
      item: item.value,
      count: item.value ? BigInt(count.valueAsNumber) : 0n,
      gold: BigInt(gold.valueAsNumber),
    }),
  };
}

/** Making an offer to a player in sight, and answering the latest that has come. */
export class Trading {
  partner?: WorldObject;
  #offered?: Offered;

  constructor(
    private readonly client: Client,
    private readonly items: Items,
    private readonly show: () => void,
  ) {
    client.onEvent(OfferedSchema, (offered) => {
      // One that is on show stays until it is answered, or it could be swapped under a click.
      if (client.world.find(this.#offered?.from ?? "")) return;
      this.#offered = offered;
      toast("Somebody offers you a trade.");
      if (!document.activeElement?.closest(".panel form")) show();
    });
    client.world.observe(Player.Trades, (player) => {
      if (player === client.player) toast("The trade is done.");
    });
  }

  contents(player: WorldObject): Child[] {
    const proposer = this.client.world.find(this.#offered?.from ?? "");
    if (this.#offered && proposer) return this.#answer(this.#offered, proposer);
    if (this.partner?.present) return this.#propose(player, this.partner);
    return [h("h2", {}, "Trade"), h("p", "dim", "Click another player to make an offer.")];
  }

  #describe(goods?: Goods): string {
    const parts = [
      goods?.count && `${this.items.nameOf(goods.item)} × ${goods.count}`,
      goods?.gold && `${goods.gold} gold`,
    ];
    return parts.filter(Boolean).join(" and ") || "nothing";
  }

  #answer({ from, number, offer }: Offered, proposer: WorldObject): Child[] {
    const dismiss = (): void => {
      this.#offered = undefined;
      this.show();
    };
    const accept = () =>
      this.client.call(AcceptSchema, { from, number }).catch(toast).then(dismiss);
    return [
      h("h2", {}, `${proposer.get(Player.Name)} offers`),
      h("p", {}, `${this.#describe(offer?.give)}, for ${this.#describe(offer?.take)}.`),
      h("div", "row", button("Accept", accept, "primary grow"), button("Decline", dismiss, "grow")),
    ];
  }

  #propose(player: WorldObject, partner: WorldObject): Child[] {
    const own = [...player.rows(Player.Bag).values()];
    const give = goodsForm(
      "You give",
      own.map(({ Item }) => [Item, this.items.nameOf(Item)]),
    );
    const take = goodsForm(
      "You get",
      this.items.all.map(({ id, name }) => [id, name]),
    );
    const send = () =>
      this.client
        .call(OfferSchema, { partner: partner.id, give: give.read(), take: take.read() })
        .then(() => toast("Your offer has been made."), toast);

    const motto = partner.get(Player.Motto);
    return [
      h("h2", {}, `Trade with ${partner.get(Player.Name)}`),
      h("p", "dim", `Level ${partner.get(Player.Level)}`, motto && ` · “${motto}”`),
      form("offer", send, give.root, take.root, h("button", "primary", "Make the offer")),
    ];
  }
}
