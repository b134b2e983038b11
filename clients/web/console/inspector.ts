import { button, type Child, form, h, toast } from "../common/dom.js";
import { word } from "./api.js";
import {
  type Context,
  keepLooking,
  link,
  type Screen,
  section,
  table,
  textOf,
  whenChanged,
} from "./screen.js";

type Cells = Record<string, unknown>;

interface Snapshot {
  id: string;
  class: string;
  prototype?: string;
  properties: Cells;
  records: Record<string, Cells[]>;
  children: Snapshot[];
}

function titleOf(object: Snapshot): string {
  return String(object.properties.Name || (object.prototype ?? object.class));
}

/** Shows one object as it changes, and lets an admin change it. */
class Inspector {
  readonly root = h("div", "stack");
  readonly #inputs = new Map<string, HTMLInputElement>();
  readonly #layOut = whenChanged<unknown>(this.root, () => this.#sections());
  #object?: Snapshot;

  constructor(private readonly context: Context) {}

  /** It is laid out again only when rows or children come and go, so typing is not disturbed. */
  async look(): Promise<void> {
    const object = await this.context.api.run<Snapshot>(`inspect ${word(this.context.argument)}`);
    const rowsOf = Object.values(object.records).map((rows) => rows.map((row) => row["@row"]));
    this.#object = object;
    this.#layOut([rowsOf, object.children.map((child) => child.id)]);

    for (const [name, value] of Object.entries(object.properties)) this.#refresh(name, value);
    for (const [record, rows] of Object.entries(object.records)) {
      for (const row of rows) {
        for (const column in row) this.#refresh(`${record} ${row["@row"]} ${column}`, row[column]);
      }
    }
  }

  get #mayEdit(): boolean {
    return this.context.operator.role === "admin";
  }

  #refresh(label: string, value: unknown): void {
    const input = this.#inputs.get(label);
    if (input && input !== document.activeElement) input.value = textOf(value);
  }

  async #change(command: string, rest: string): Promise<void> {
    await this.context.api
      .run(`${command} ${word(this.context.argument)} ${rest}`)
      .then(() => toast("Saved."), toast);
    await this.look().catch(toast);
  }

  #editor(label: string, save: (text: string) => Promise<void>): HTMLElement {
    const input = h("input", { ariaLabel: label, readOnly: !this.#mayEdit, spellcheck: false });
    this.#inputs.set(label, input);
    const submit = (): void => {
      if (this.#mayEdit) void save(input.value);
      input.blur();
    };
    return form("editor", submit, input);
  }

  #sections(): Child[] {
    const object = this.#object as Snapshot;
    const properties = Object.keys(object.properties).map((name) =>
      h(
        "div",
        "property",
        h("span", "dim", name),
        this.#editor(name, (text) => this.#change("set", `${name} ${word(text)}`)),
      ),
    );
    const children = object.children.map((child) => [
      link("object", child.id, titleOf(child)),
      child.class,
    ]);
    const advice = this.#mayEdit
      ? "Type a value and press Enter to set it."
      : "Only an admin may change values.";
    return [
      h(
        "div",
        {},
        h("h1", {}, titleOf(object)),
        h("p", "dim", `${object.class} ${object.id}. ${advice}`),
      ),
      section("Properties", h("div", "properties", ...properties)),
      ...Object.entries(object.records).map(([name, rows]) => this.#record(name, rows)),
      children.length > 0 && section("Children", table(["Name", "Class"], children, "")),
    ];
  }

  #record(name: string, rows: Cells[]): HTMLElement {
    const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== "@row");
    const numbers = rows.map((row) => row["@row"] as number);
    const lines = numbers.map((number) => [
      number,
      ...columns.map((column) =>
        this.#editor(`${name} ${number} ${column}`, (text) =>
          this.#change("row", `${name} ${number} ${JSON.stringify({ [column]: text })}`),
        ),
      ),
      this.#mayEdit && button("Remove", () => this.#change("row", `${name} ${number}`)),
    ]);

    const gap = numbers.findIndex((number, index) => number !== index);
    const add = () => this.#change("row", `${name} ${gap < 0 ? numbers.length : gap} {}`);
    return section(
      name,
      table(["Row", ...columns, ""], lines, "It has no rows."),
      this.#mayEdit && h("div", {}, button("Add a row", add)),
    );
  }
}

export const inspector: Screen = (context) => {
  const view = new Inspector(context);
  return [keepLooking(context.signal, 1000, () => view.look()), view.root];
};
