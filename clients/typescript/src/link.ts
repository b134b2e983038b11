import { create, fromBinary, type MessageInitShape } from "@bufbuild/protobuf";
import { sizeDelimitedEncode } from "@bufbuild/protobuf/wire";
import { openSocket } from "#socket";
import { errorFrom, malformed, ThrongError } from "./error.js";
import {
  ClientMessageSchema,
  type Reply,
  type ServerMessage,
  ServerMessageSchema,
} from "./generated/client_pb.js";
import { Reader } from "./reader.js";
import { holdsChanges } from "./world.js";

export type Request = NonNullable<MessageInitShape<typeof ClientMessageSchema>["body"]>;

export interface LinkHandler {
  changes(frame: Reader): void;
  message(body: ServerMessage["body"]): void;

  /** Not after `close`. */
  ended(why: ThrongError): void;
}

export interface Traffic {
  bytesReceived: number;

  /** The latest round trip of a ping. */
  latencyMs: number;
}

const ping = new Uint8Array(1);
const largestFrame = 64 * 1024;
const beatMs = 2000;
const beatsBeforeLoss = 4;

/** One WebSocket to login or a gate: frames, replies, and pings that notice a dead server. */
export class Link {
  readonly #socket: WebSocket;
  readonly #waiting = new Map<number, [(reply: Reply) => void, (why: ThrongError) => void]>();
  readonly #heart: ReturnType<typeof setInterval>;
  #unsent: Uint8Array[] | undefined = [];
  #lastRequest = 0;
  #silentBeats = 0;
  #pingedAt?: number;
  #end?: ThrongError;

  constructor(
    url: string,
    authorities: string | undefined,
    private readonly traffic: Traffic,
    private readonly handler: LinkHandler,
  ) {
    this.#socket = openSocket(url, authorities);
    this.#heart = setInterval(() => this.#beat(), beatMs);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#flush();
    this.#socket.onmessage = (event) => this.#receive(new Uint8Array(event.data));
    this.#socket.onclose = () => this.#lose(`${url}: the connection ended`);
    this.#socket.onerror = (event) => {
      this.#lose(`${url}: ${(event as ErrorEvent).message ?? "it cannot be reached"}`);
    };
  }

  /** Why it has ended, if it has. */
  get end(): ThrongError | undefined {
    return this.#end;
  }

  tell(body: Request, request = 0): void {
    const message = create(ClientMessageSchema, { request, body });
    const frame = sizeDelimitedEncode(ClientMessageSchema, message);
    if (frame.length > largestFrame)
      throw new ThrongError("REFUSED", "a message is at most 64 KiB");
    this.#write(frame);
  }

  /** Rejects with a ThrongError if the reply is a problem, or the link ends first. */
  ask(body: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      this.tell(body, ++this.#lastRequest);
      this.#waiting.set(this.#lastRequest, [resolve, reject]);
    });
  }

  close(why = new ThrongError("UNAVAILABLE", "the client hung up")): void {
    if (this.#end) return;
    this.#end = why;
    clearInterval(this.#heart);
    this.#socket.close();
    for (const [, reject] of this.#waiting.values()) reject(why);
  }

  #write(bytes: Uint8Array): void {
    if (this.#unsent) this.#unsent.push(bytes);
    else if (!this.#end) this.#socket.send(bytes as Uint8Array<ArrayBuffer>);
  }

  #flush(): void {
    const unsent = this.#unsent ?? [];
    this.#unsent = undefined;
    for (const bytes of unsent) this.#write(bytes);
  }

  // Counted in beats, so a tab whose timers are slowed does not take that for silence.
  #beat(): void {
    if (++this.#silentBeats === beatsBeforeLoss) this.#lose("the server does not answer");
    if (this.#pingedAt !== undefined) return;
    this.#pingedAt = performance.now();
    this.#write(ping);
  }

  #lose(why: string): void {
    this.#fail(new ThrongError("UNAVAILABLE", why));
  }

  #fail(why: ThrongError): void {
    if (this.#end) return;
    this.close(why);
    this.handler.ended(why);
  }

  /** Each message from a server holds whole frames. */
  #receive(bytes: Uint8Array): void {
    this.traffic.bytesReceived += bytes.length;
    this.#silentBeats = 0;
    try {
      const input = new Reader(bytes);
      while (!input.done && !this.#end) this.#take(input.take(input.count()));
    } catch (error) {
      this.#fail(error instanceof ThrongError ? error : malformed(String(error)));
    }
  }

  #take(frame: Reader): void {
    if (holdsChanges(frame)) {
      this.handler.changes(frame);
    } else if (frame.done) {
      this.traffic.latencyMs = performance.now() - (this.#pingedAt ?? 0);
      this.#pingedAt = undefined;
    } else {
      const { body } = fromBinary(ServerMessageSchema, frame.rest());
      if (body.case === "close") this.#fail(errorFrom(body.value));
      else if (body.case === "reply") this.#settle(body.value);
      else this.handler.message(body);
    }
  }

  #settle(reply: Reply): void {
    const [resolve, reject] = this.#waiting.get(reply.request) ?? [];
    this.#waiting.delete(reply.request);
    if (reply.result.case === "problem") reject?.(errorFrom(reply.result.value));
    else resolve?.(reply);
  }
}
