import { ThrongError } from "./error.js";
import type { Schema, Schema_Class, Schema_Field } from "./generated/client_pb.js";
import { Listeners } from "./listeners.js";
import type { FieldName, Names, PropertyName, RecordName, TypeName, Value } from "./names.js";
import type { WorldObject } from "./object.js";

const typeNames: TypeName[] = ["int", "float", "string", "object", "vector2", "vector3"];
const zeroes: Value[] = [0, 0, "", "", { x: 0, y: 0 }, { x: 0, y: 0, z: 0 }];
const partCounts = [0, 1, 0, 0, 2, 3];

/** A property or a column, as the server has it. */
export class Field {
  readonly name: string;
  readonly type: TypeName;
  readonly zero: Value;
  readonly precision: number;

  /** How many running totals of steps it keeps, and where the first is among its object's. */
  readonly stepCount: number;
  firstStep = 0;

  constructor(
    spec: Schema_Field,
    readonly index: number,
  ) {
    this.name = spec.name;
    this.type = typeNames[spec.type];
    this.zero = zeroes[spec.type];
    this.precision = spec.precision;
    this.stepCount = spec.precision === 0 ? 0 : partCounts[spec.type];
  }
}

export class Property extends Field {
  readonly observers = new Listeners<[WorldObject, Value, Value]>();
}

export class RecordType {
  readonly observers = new Listeners<[WorldObject, number, unknown, unknown]>();

  constructor(
    readonly name: string,
    readonly index: number,
    readonly capacity: number,
    readonly columns: readonly Field[],
  ) {}

  column(name: string): Field {
    const column = this.columns.find((each) => each.name === name);
    if (!column) throw differs(`the record ${this.name} has no column ${name}`);
    return column;
  }
}

/** What a client may see of one of the server's classes. */
export class ObjectClass {
  readonly name: string;
  readonly lineage: ReadonlySet<string>;
  readonly properties: readonly Property[];
  readonly records: readonly RecordType[];
  readonly stepCount: number = 0;
  readonly #members: ReadonlyMap<string, Property | RecordType>;

  constructor(spec: Schema_Class, parent?: ObjectClass) {
    this.name = spec.name;
    this.lineage = new Set([spec.name, ...(parent?.lineage ?? [])]);
    this.properties = spec.properties.map((field, index) => new Property(field, index));
    this.records = spec.records.map(({ name, rows, columns }, index) => {
      const fields = columns.map((column, position) => new Field(column, position));
      return new RecordType(name, index, rows, fields);
    });
    this.#members = new Map([...this.properties, ...this.records].map((each) => [each.name, each]));

    for (const property of this.properties) {
      property.firstStep = this.stepCount;
      this.stepCount += property.stepCount;
    }
  }

  findProperty({ name, type }: FieldName): Property | undefined {
    const member = this.#members.get(name);
    return member instanceof Property && member.type === type ? member : undefined;
  }

  findRecord({ name }: RecordName): RecordType | undefined {
    const member = this.#members.get(name);
    return member instanceof RecordType ? member : undefined;
  }

  property(name: FieldName): Property {
    const found = this.findProperty(name);
    if (!found) throw differs(`${this.name} has no visible ${name.type} ${name.name}`);
    return found;
  }

  record(name: RecordName): RecordType {
    const found = this.findRecord(name);
    if (!found) throw differs(`${this.name} has no visible record ${name.name}`);
    return found;
  }
}

function differs(what: string): ThrongError {
  return new ThrongError("NAMES_DIFFER", `on the server, ${what}`);
}

export function classesOf(schema: Schema): ObjectClass[] {
  const byName = new Map<string, ObjectClass>();
  for (const spec of schema.classes) {
    byName.set(spec.name, new ObjectClass(spec, byName.get(spec.parent)));
  }
  return [...byName.values()];
}

function lacks(type: ObjectClass | undefined, member: PropertyName | RecordName): string[] {
  const place = `${member.owner}.${member.name}`;
  if (member.kind === "property") {
    return type?.findProperty(member) ? [] : [`${member.type} ${place}`];
  }
  const columns = type?.findRecord(member)?.columns;
  if (!columns) return [`record ${place}`];
  return Object.values(member.columns)
    .filter((mine) => !columns.some(({ name, type }) => name === mine.name && type === mine.type))
    .map((mine) => `${mine.type} ${place}.${mine.name}`);
}

/** Throws if the names have anything that the server has not. The server may have more. */
export function checkNames(names: Names, classes: readonly ObjectClass[]): void {
  const byName = new Map(classes.map((type) => [type.name, type]));
  const missing = Object.values(names)
    .flatMap((members) => Object.values(members))
    .flatMap((member) => lacks(byName.get(member.owner), member));
  if (missing.length === 0) return;

  const more = missing.length > 5 ? ` or ${missing.length - 5} more` : "";
  throw new ThrongError(
    "NAMES_DIFFER",
    `the server has no ${missing.slice(0, 5).join(", ")}${more}; run "throng gen" on its game data`,
  );
}
