import type { Id, PropertyName, RecordName, Row, TypeName, Value, Values } from "./names.js";
import type { ObjectClass, RecordType } from "./schema.js";

export function rounded(value: Value): Value {
  return typeof value === "bigint" ? Number(value) : value;
}

export function rowOf(record: RecordType, cells?: readonly Value[]): unknown {
  return cells && Object.fromEntries(record.columns.map((c) => [c.name, rounded(cells[c.index])]));
}

/** The client's copy of one object. It stops changing when it leaves the view. */
export class WorldObject {
  readonly children: WorldObject[] = [];

  /** False once it has left the view. If it returns, it is another WorldObject. */
  present = true;

  // The decoder's side of it.
  readonly values: Value[];
  readonly steps: number[];
  readonly tables: Map<number, readonly Value[]>[];

  constructor(
    readonly type: ObjectClass,
    readonly id: Id,
    readonly parent?: WorldObject,
  ) {
    this.values = type.properties.map((property) => property.zero);
    this.steps = new Array<number>(type.stepCount).fill(0);
    this.tables = type.records.map(() => new Map());
    parent?.children.push(this);
  }

  isA(className: string): boolean {
    return this.type.lineage.has(className);
  }

  has(member: PropertyName | RecordName): boolean {
    const { type } = this;
    return !!(member.kind === "property" ? type.findProperty(member) : type.findRecord(member));
  }

  /** Another object's Private property reads as zero. An int beyond 2^53 is rounded. */
  get<T extends TypeName>(property: PropertyName<T>): Values[T] {
    return rounded(this.values[this.type.property(property).index]) as Values[T];
  }

  /** The rows that are in use, by rising number. */
  rows<R extends RecordName>(name: R): Map<number, Row<R>> {
    const record = this.type.record(name);
    const rows = [...this.tables[record.index]].sort(([a], [b]) => a - b);
    return new Map(rows.map(([number, cells]) => [number, rowOf(record, cells) as Row<R>]));
  }

  /** All 64 bits of an int. */
  exact(property: PropertyName<"int">): bigint {
    return BigInt(this.values[this.type.property(property).index] as number | bigint);
  }

  exactCell<R extends RecordName>(name: R, row: number, column: keyof R["columns"]): bigint {
    const record = this.type.record(name);
    const cells = this.tables[record.index].get(row);
    return BigInt((cells?.[record.column(column as string).index] ?? 0) as number | bigint);
  }
}
