import { readId, readMembers } from "./decoder.js";
import { malformed } from "./error.js";
import type { Schema } from "./generated/client_pb.js";
import { type Cancel, Listeners } from "./listeners.js";
import type { Id, PropertyName, RecordName, Row, TypeName, Values } from "./names.js";
import { WorldObject } from "./object.js";
import type { Reader } from "./reader.js";
import { classesOf, type ObjectClass } from "./schema.js";

/** The fields of a ServerMessage that hold the compact encoding. */
const Section = { left: 1, changed: 2, entered: 3, ownLeft: 4, ownChanged: 5, ownEntered: 6 };

export function holdsChanges(frame: Reader): boolean {
  return !frame.done && frame.bytes[frame.at] >>> 3 <= Section.ownEntered;
}

interface Watch {
  member: PropertyName | RecordName;
  callback: (...args: never[]) => void;
  cancels: Cancel[];
}

/** A live copy of the objects that a client may see, its own included. */
export class World implements Iterable<WorldObject> {
  #classes: readonly ObjectClass[] = [];
  #era = 0;
  #view: WorldObject[] = [];
  #entering: WorldObject[] = [];
  readonly #own = new Map<number, WorldObject>();
  readonly #byId = new Map<Id, WorldObject>();
  readonly #watches = new Set<Watch>();
  readonly #onEnter = new Listeners<[WorldObject]>();
  readonly #onLeave = new Listeners<[WorldObject]>();

  get size(): number {
    return this.#byId.size;
  }

  find(id: Id): WorldObject | undefined {
    return this.#byId.get(id);
  }

  [Symbol.iterator](): Iterator<WorldObject> {
    return this.#byId.values();
  }

  /** Once an object is whole. Its first values are not changes. */
  onEnter(callback: (object: WorldObject) => void): Cancel {
    return this.#onEnter.add(callback);
  }

  onLeave(callback: (object: WorldObject) => void): Cancel {
    return this.#onLeave.add(callback);
  }

  /** On the class that the name is from, and those derived from it. It outlasts a resume. */
  observe<T extends TypeName>(
    property: PropertyName<T>,
    callback: (object: WorldObject, before: Values[T], now: Values[T]) => void,
  ): Cancel;

  /** A row that is new has no `before`, and one that is removed no `now`. */
  observe<R extends RecordName>(
    record: R,
    callback: (object: WorldObject, row: number, before?: Row<R>, now?: Row<R>) => void,
  ): Cancel;

  observe(member: Watch["member"], callback: Watch["callback"]): Cancel {
    if (!member?.kind) throw new TypeError("observe takes a generated name, such as Player.Gold");
    const watch: Watch = { member, callback, cancels: [] };
    this.#watches.add(watch);
    this.#install(watch);
    return () => {
      this.#watches.delete(watch);
      for (const cancel of watch.cancels) cancel();
    };
  }

  // The rest is how a Client fills it.

  reset(schema: Schema): readonly ObjectClass[] {
    this.clear();
    this.#classes = classesOf(schema);
    for (const watch of this.#watches) this.#install(watch);
    return this.#classes;
  }

  clear(): void {
    this.#era++;
    this.#view = [];
    this.#own.clear();
    this.#forget([...this.#byId.values()]);
  }

  /** Takes a frame that `holdsChanges`. After an error the copy is not to be trusted. */
  apply(frame: Reader): void {
    this.#entering = [];
    for (const era = this.#era; !frame.done && era === this.#era;) {
      const section = frame.count() >>> 3;
      const input = frame.take(frame.count());
      section <= Section.entered ? this.#applyView(section, input) : this.#applyOwn(section, input);
    }
    for (const object of this.#entering) if (object.present) this.#onEnter.tell(object);
  }

  #install(watch: Watch): void {
    const { member, callback } = watch;
    watch.cancels = this.#classes.flatMap((type) => {
      if (!type.lineage.has(member.owner)) return [];
      const found = member.kind === "record" ? type.findRecord(member) : type.findProperty(member);
      return found ? [found.observers.add(callback as () => void)] : [];
    });
  }

  #applyView(section: number, input: Reader): void {
    const view = this.#view;
    if (section === Section.entered) {
      this.#letEnter(input);
      return;
    }

    const leaving: WorldObject[] = [];
    for (let position = 0; !input.done; position++) {
      position += input.count();
      if (position >= view.length) throw malformed("a position is outside the view");
      if (section === Section.changed) readMembers(input, view[position], true);
      else leaving.push(view[position]);
    }
    if (leaving.length === 0) return;
    this.#forget(leaving);
    this.#view = this.#view.filter((object) => object.present);
  }

  #letEnter(input: Reader): void {
    const entrants: [number, WorldObject][] = [];
    while (!input.done) entrants.push([input.count(), this.#readEntry(input)]);
    entrants.sort(([a], [b]) => a - b);

    const old = this.#view;
    const view: WorldObject[] = [];
    let next = 0;
    for (const [position, object] of entrants) {
      while (view.length < position && next < old.length) view.push(old[next++]);
      if (view.length !== position) throw malformed("a position is outside the view, or taken");
      view.push(object);
    }
    this.#view = view.concat(old.slice(next));
  }

  #applyOwn(section: number, input: Reader): void {
    const leaving: WorldObject[] = [];
    while (!input.done) {
      const number = input.count();
      if (section === Section.ownEntered) {
        this.#own.set(number, this.#readEntry(input));
        continue;
      }

      const object = this.#own.get(number);
      if (!object) throw malformed("an own object's number is unknown");
      if (section === Section.ownChanged) {
        readMembers(input, object, true);
      } else {
        this.#own.delete(number);
        leaving.push(object);
      }
    }
    if (leaving.length > 0) this.#forget(leaving);
  }

  #readEntry(input: Reader): WorldObject {
    const head = input.count();
    const type = this.#classes[head >>> 2];
    if (!type) throw malformed(`there is no class number ${head >>> 2}`);

    const id = readId(input);
    const object = new WorldObject(type, id, head & 2 ? this.find(readId(input)) : undefined);
    if (head & 1) readMembers(input, object, false);
    this.#byId.set(id, object);
    this.#entering.push(object);
    return object;
  }

  /** A callback may hang up, which forgets everything from inside this. */
  #forget(objects: readonly WorldObject[]): void {
    const leaving = objects.filter((object) => object.present);
    for (const object of leaving) object.present = false;
    for (const object of leaving) this.#onLeave.tell(object);
    for (const object of leaving) {
      if (this.find(object.id) === object) this.#byId.delete(object.id);
    }
    for (const parent of new Set(leaving.map((object) => object.parent))) {
      if (!parent?.present) continue;
      for (const child of parent.children.splice(0)) if (child.present) parent.children.push(child);
    }
  }
}
