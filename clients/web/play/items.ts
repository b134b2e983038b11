import type { Client } from "@throng/client";
import { BrowseSchema, type Catalogue_Item, CatalogueSchema } from "../generated/demo_pb.js";

export type Item = Catalogue_Item;

/** The kinds of item, which are elements and so are not replicated. */
export class Items {
  all: readonly Item[] = [];

  constructor(private readonly client: Client) {}

  async load(): Promise<void> {
    this.all = (await this.client.call(BrowseSchema, {}, CatalogueSchema)).items;
  }

  find(id: string): Item | undefined {
    return this.all.find((item) => item.id === id);
  }

  nameOf(id: string): string {
    return this.find(id)?.name ?? id;
  }
}

export function effectOf(item?: Item): string {
  if (item?.attack) return `+${item.attack} attack`;
  if (item?.defence) return `+${item.defence} defence`;
  if (item?.heals) return `Heals ${item.heals}`;
  return item?.pet ? "Calls a dog to fight with you" : "Merchants buy it";
}
