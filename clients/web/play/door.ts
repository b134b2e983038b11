import { type Client, ThrongError } from "@throng/client";
import { button, fill, form, h, labelled } from "../common/dom.js";

type Credentials = { name: string; password: string };

function randomText(length: number): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => (byte % 36).toString(36)).join("");
}

/** A guest is an ordinary account, whose password this tab makes up and keeps. */
async function comeAsGuest(client: Client): Promise<string> {
  const known: Credentials | null = JSON.parse(sessionStorage.getItem("guest") ?? "null");
  if (known) {
    try {
      await client.logIn(known.name, known.password);
      return known.name;
    } catch (error) {
      if (!(error instanceof ThrongError && error.code === "DENIED")) throw error;
    }
  }

  const guest = { name: `Guest-${randomText(5)}`, password: randomText(24) };
  await client.createAccount(guest.name, guest.password);
  sessionStorage.setItem("guest", JSON.stringify(guest));
  return guest.name;
}

/** The card for logging in. It hides itself during play. */
export function door(client: Client, entered: () => void): HTMLElement {
  const name = h("input", { autocomplete: "username", required: true });
  const password = h("input", {
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const news = h("p", { className: "problem", role: "alert" });

  async function come(authenticate: () => Promise<string>): Promise<void> {
    fill(news);
    card.inert = true;
    try {
      await client.play(await authenticate());
      card.hidden = true;
      password.value = "";
      entered();
    } catch (error) {
      client.disconnect();
      fill(news, (error as Error).message);
    }
    card.inert = false;
  }

  const by = (way: "logIn" | "createAccount") => (): void => {
    if (!card.reportValidity()) return;
    void come(() => client[way](name.value, password.value).then(() => name.value));
  };
  const card = form(
    "card door",
    by("logIn"),
    h("h1", {}, "Throng"),
    h("p", "dim", "A town, a field of boars and wolves, and a crypt of your own."),
    button("Play as a guest", () => void come(() => comeAsGuest(client)), "primary"),
    labelled("Name", name),
    labelled("Password", password),
    h("div", "row", h("button", "grow", "Log in"), button("Register", by("createAccount"), "grow")),
    news,
  );

  client.on("queued", (place) => fill(news, `The realm is full. You are number ${place} in line.`));
  client.on("disconnect", (why) => {
    card.hidden = false;
    fill(news, why.message);
  });
  return card;
}
