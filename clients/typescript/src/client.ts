import {
  create,
  type DescMessage,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import type { ThrongError } from "./error.js";
import { Channel, type Character, type ServerMessage } from "./generated/client_pb.js";
import type { Traffic } from "./link.js";
import { type Cancel, Listeners } from "./listeners.js";
import {
  type Id,
  idOf,
  idParts,
  type Names,
  type PropertyName,
  type RecordName,
  type Row,
  type TypeName,
  type Value,
  type Values,
  type Vector3,
} from "./names.js";
import type { WorldObject } from "./object.js";
import { checkNames } from "./schema.js";
import { Session, type SessionOptions, type Stage } from "./session.js";
import { type Changes, propertyChange, rowChange } from "./uploads.js";
import { World } from "./world.js";

export interface ClientOptions extends SessionOptions {
  /** The module from `throng gen --lang ts`. Entering fails if the server lacks any of it. */
  names?: Names;
}

export interface CharacterInfo {
  id: Id;
  name: string;
}

export interface Arrival {
  character: Id;
  scene: string;

  /** The character must stay in a cube of this side around the origin. */
  width: number;
}

export interface ChatLine {
  channel: Lowercase<keyof typeof Channel>;
  text: string;
  sender: string;
  senderId: Id;
}

export interface ClientEvents {
  /** The realm is full, and this client is that far from the front of the queue; 1 is next. */
  queued: [place: number];
  arrival: [arrival: Arrival];

  /** The server has put the character here; carry on from it. */
  correction: [position: Vector3];
  chat: [line: ChatLine];

  /** The connection was lost while playing. The world is empty until "resumed". */
  interrupted: [why: ThrongError];
  resumed: [];

  /** The connection has ended for good, and not by `disconnect`. */
  disconnect: [why: ThrongError];
}

function infoOf(character: Character): CharacterInfo {
  return { id: idOf(character.id), name: character.name };
}

/**
 * A player's connection to a realm, with a live copy of all that it sees. If the connection or a
 * server is lost while playing, it finds its way back by itself. What the realm refuses is a
 * ThrongError; a wrong argument is a TypeError or a RangeError.
 */
export class Client {
  readonly world = new World();
  arrival?: Arrival;

  readonly #session: Session;
  readonly #names: Names;
  readonly #listeners = new Map<string, Listeners<unknown[]>>();

  constructor(options: ClientOptions) {
    this.#names = options.names ?? {};
    this.#session = new Session(options, {
      changes: (frame) => this.world.apply(frame),
      message: (body) => this.#take(body),
      interrupted: (why) => this.#lose("interrupted", why),
      resumed: () => this.#tell("resumed"),
      ended: (why) => this.#lose("disconnect", why),
    });
  }

  get stage(): Stage {
    return this.#session.stage;
  }

  get traffic(): Readonly<Traffic> {
    return this.#session.traffic;
  }

  /** The client's own character. There is none for a moment between two games. */
  get player(): WorldObject | undefined {
    return this.world.find(this.arrival?.character ?? "");
  }

  on<Name extends keyof ClientEvents>(
    name: Name,
    callback: (...args: ClientEvents[Name]) => void,
  ): Cancel {
    return this.#listen(name, callback as (...args: unknown[]) => void);
  }

  /** For one of the game's own events. `source` is the object to whose viewers it was sent. */
  onEvent<Event extends DescMessage>(
    type: Event,
    callback: (event: MessageShape<Event>, source?: WorldObject) => void,
  ): Cancel {
    return this.#listen(`event ${type.typeName}`, (body, source) => {
      callback(fromBinary(type, body as Uint8Array), source as WorldObject | undefined);
    });
  }

  // Each of these three goes through login to a gate, and ends in the lobby.

  createAccount(name: string, password: string): Promise<void> {
    this.disconnect();
    return this.#session.open({ case: "createAccount", value: { name, password } });
  }

  logIn(name: string, password: string): Promise<void> {
    this.disconnect();
    return this.#session.open({ case: "logIn", value: { name, password } });
  }

  logInWithToken(token: string): Promise<void> {
    this.disconnect();
    return this.#session.open({ case: "token", value: token });
  }

  async listCharacters(): Promise<CharacterInfo[]> {
    const { result } = await this.#session.ask("lobby", { case: "listCharacters", value: true });
    return result.case === "characters" ? result.value.characters.map(infoOf) : [];
  }

  async createCharacter(name: string): Promise<CharacterInfo> {
    const { result } = await this.#session.ask("lobby", { case: "createCharacter", value: name });
    return infoOf(result.value as Character);
  }

  async enter(character: Id): Promise<void> {
    await this.#session.ask("lobby", { case: "enter", value: idParts(character) });
  }

  /** Enters the account's character of that name, creating it first if need be. */
  async play(name: string): Promise<void> {
    const fold = (text: string) => text.trim().normalize("NFKC").toLowerCase().toUpperCase();
    const known = (await this.listCharacters()).find((each) => fold(each.name) === fold(name));
    await this.enter((known ?? (await this.createCharacter(name))).id);
  }

  /** Call it about ten times a second while the character moves. */
  move({ x, y, z }: Vector3, rotation?: Vector3): void {
    this.#session.tell({ case: "move", value: { x, y, z, rotation } });
  }

  /** Writes an Upload property of one of the client's own objects. */
  async upload<T extends TypeName>(
    object: WorldObject,
    property: PropertyName<T>,
    value: NoInfer<Values[T] | (T extends "int" ? bigint : never)>,
  ): Promise<void> {
    await this.#upload(propertyChange(object, object.type.property(property), value));
  }

  /** Sets cells in a row of an Upload record, adding the row if need be. */
  async uploadRow<R extends RecordName>(
    object: WorldObject,
    record: R,
    row: number,
    cells: Partial<Row<R>>,
  ): Promise<void> {
    const values = cells as Record<string, Value | undefined>;
    await this.#upload(rowChange(object, object.type.record(record), row, values));
  }

  async removeRow(object: WorldObject, record: RecordName, row: number): Promise<void> {
    await this.#upload(rowChange(object, object.type.record(record), row));
  }

  /** Sends one of the game's own requests. Name the reply's type, if the rule returns one. */
  call<Request extends DescMessage>(
    type: Request,
    request?: MessageInitShape<Request>,
  ): Promise<void>;
  call<Request extends DescMessage, Reply extends DescMessage>(
    type: Request,
    request: MessageInitShape<Request>,
    replyType: Reply,
  ): Promise<MessageShape<Reply>>;
  async call(type: DescMessage, request?: object, replyType?: DescMessage): Promise<unknown> {
    const body = toBinary(type, create(type, request as MessageInitShape<DescMessage>));
    const { result } = await this.#session.ask("playing", {
      case: "call",
      value: { type: type.typeName, body },
    });
    if (!replyType) return undefined;
    return fromBinary(replyType, result.case === "body" ? result.value : new Uint8Array());
  }

  /** To those nearby, to the whole realm, or to one character by name. */
  async say(text: string, audience: "nearby" | "realm" | { to: string } = "nearby"): Promise<void> {
    if (audience !== "nearby" && audience !== "realm" && !audience.to) {
      throw new TypeError('an audience is "nearby", "realm" or { to: name }');
    }
    const value =
      typeof audience === "object"
        ? { text, channel: Channel.WHISPER, to: audience.to }
        : { text, channel: audience === "realm" ? Channel.REALM : Channel.NEARBY };
    await this.#session.ask("playing", { case: "say", value });
  }

  /** Logs out and hangs up. */
  disconnect(): void {
    this.#session.close();
    this.arrival = undefined;
    this.world.clear();
  }

  #upload(value: Changes): Promise<unknown> {
    return this.#session.ask("playing", { case: "upload", value });
  }

  #listen(name: string, callback: (...args: unknown[]) => void): Cancel {
    const listeners = this.#listeners.get(name) ?? new Listeners();
    this.#listeners.set(name, listeners);
    return listeners.add(callback);
  }

  #tell<Name extends keyof ClientEvents>(name: Name, ...args: ClientEvents[Name]): void {
    this.#listeners.get(name)?.tell(...args);
  }

  #lose(how: "interrupted" | "disconnect", why: ThrongError): void {
    this.arrival = undefined;
    this.world.clear();
    this.#tell(how, why);
  }

  #take(body: ServerMessage["body"]): void {
    switch (body.case) {
      case "schema":
        checkNames(this.#names, this.world.reset(body.value));
        break;
      case "arrival": {
        const { character, scene, width } = body.value;
        this.arrival = { character: idOf(character), scene, width };
        this.#tell("arrival", this.arrival);
        break;
      }
      case "correction":
        this.#tell("correction", { x: body.value.x, y: body.value.y, z: body.value.z });
        break;
      case "event": {
        const { type, body: bytes, source } = body.value;
        this.#listeners.get(`event ${type}`)?.tell(bytes, this.world.find(idOf(source)));
        break;
      }
      case "chat": {
        const { text, sender, senderId } = body.value;
        const channel = Channel[body.value.channel].toLowerCase() as ChatLine["channel"];
        this.#tell("chat", { channel, text, sender, senderId: idOf(senderId) });
        break;
      }
      case "queuePlace":
        this.#tell("queued", body.value);
        break;
    }
  }
}
