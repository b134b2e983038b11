import { ThrongError } from "./error.js";
import type { Reply, ServerMessage } from "./generated/client_pb.js";
import type { Ident } from "./generated/property_pb.js";
import { Link, type LinkHandler, type Request, type Traffic } from "./link.js";

export interface SessionOptions {
  /** Login's address: "ws://HOST:PORT", or "wss://HOST:PORT" if the realm has a certificate. */
  login: string;

  /** In Node, the PEM text of a private authority to check that certificate against. */
  authorities?: string;

  /** How long to keep trying after a loss; 0 for not at all. Two minutes unless given. */
  resumeForMs?: number;
}

export interface SessionHandler extends LinkHandler {
  interrupted(why: ThrongError): void;
  resumed(): void;
}

export type Stage = "outside" | "lobby" | "playing" | "resuming";

function hungUp(): ThrongError {
  return new ThrongError("UNAVAILABLE", "the client is not connected");
}

/** The way through login to a gate, and the way back after a loss. */
export class Session {
  stage: Stage = "outside";
  readonly traffic: Traffic = { bytesReceived: 0, latencyMs: 0 };

  #link?: Link;
  #atLogin = false;
  #pass: Uint8Array = new Uint8Array();
  #seat?: { character?: Ident; key: bigint; turn: number };

  /** Rises with each hang-up, which is how what was under way learns that it is not wanted. */
  #era = 0;

  constructor(
    private readonly options: SessionOptions,
    private readonly handler: SessionHandler,
  ) {
    if (!/^wss?:\/\/[^/]/i.test(options.login)) {
      throw new TypeError(
        `login is ws://HOST:PORT, or wss:// with a certificate, not ${options.login}`,
      );
    }
  }

  async open(credentials: Request): Promise<void> {
    this.close();
    const era = this.#era;
    try {
      await this.#reachGate(credentials);
    } catch (error) {
      if (era === this.#era) this.close();
      throw error;
    }
    if (era !== this.#era) throw hungUp();
    this.stage = "lobby";
  }

  close(): void {
    if (this.stage === "playing") this.tell({ case: "leave", value: true });
    this.stage = "outside";
    this.#era++;
    this.#link?.close();
  }

  tell(body: Request): void {
    if (this.stage === "playing") this.#link?.tell(body);
  }

  /** A server would hang up on a request for another stage, so it is refused here. */
  async ask(stage: "lobby" | "playing", body: Request): Promise<Reply> {
    if (!this.#link || this.stage === "outside" || this.stage === "resuming") throw hungUp();
    if (this.stage === stage) return this.#link.ask(body);
    throw new ThrongError(
      "REFUSED",
      stage === "lobby"
        ? "a character is in play; to change it, log in again"
        : "enter a character first",
    );
  }

  async #reachGate(credentials: Request): Promise<Link> {
    const era = this.#era;
    this.#atLogin = true;
    const { result } = await this.#dial(this.options.login).ask(credentials);
    if (era !== this.#era || result.case !== "admission") throw hungUp();

    this.#atLogin = false;
    const { host, port, ticket } = result.value;
    const scheme = new URL(this.options.login).protocol;
    const gate = this.#dial(`${scheme}//${host.includes(":") ? `[${host}]` : host}:${port}`);
    await gate.ask({ case: "hello", value: { ticket } });
    return gate;
  }

  #dial(url: string): Link {
    this.#link?.close();
    this.#link = new Link(url, this.options.authorities, this.traffic, {
      changes: (frame) => this.handler.changes(frame),
      message: (body) => this.#take(body),
      ended: (why) => this.#lose(why),
    });
    return this.#link;
  }

  #take(body: ServerMessage["body"]): void {
    if (body.case === "pass") this.#pass = body.value;
    if (body.case === "arrival") {
      const { character, seatKey } = body.value;
      this.#seat = { character, key: seatKey, turn: this.#seat?.turn ?? 0 };
      if (this.stage === "lobby") this.stage = "playing";
    }
    this.handler.message(body);
  }

  #lose(why: ThrongError): void {
    if (this.stage === "outside" || this.stage === "resuming") return;
    const patience = this.options.resumeForMs ?? 120_000;
    if (this.stage === "playing" && why.code === "UNAVAILABLE" && patience > 0) {
      this.stage = "resuming";
      void this.#resume(performance.now() + patience, this.#era);
      this.handler.interrupted(why);
    } else {
      this.close();
      this.handler.ended(why);
    }
  }

  async #resume(deadline: number, era: number): Promise<void> {
    while (era === this.#era && this.#seat) {
      try {
        const gate = await this.#reachGate({ case: "pass", value: this.#pass });
        const { character, key } = this.#seat;
        const seat = { key, turn: ++this.#seat.turn };
        await gate.ask({ case: "resume", value: { character, seat } });
        if (era !== this.#era) return;
        if (gate.end) throw gate.end;
        this.stage = "playing";
        this.handler.resumed();
        return;
      } catch (error) {
        if (era !== this.#era) return;
        const why = error as ThrongError;
        if (this.#isFinal(why) || performance.now() >= deadline) {
          this.close();
          this.handler.ended(why);
          return;
        }
      }

      // At random, to spread out the clients of one lost server.
      this.#link?.close();
      await new Promise((resolve) => setTimeout(resolve, 250 + Math.random() * 500));
    }
  }

  /** A gate denies a ticket that was meant for its previous run. */
  #isFinal({ code }: ThrongError): boolean {
    if (code === "DENIED") return this.#atLogin;
    return code === "REPLACED" || code === "REFUSED" || code === "NAMES_DIFFER";
  }
}
