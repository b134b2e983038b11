// The shapes of what `throng gen --lang ts` writes, and the values that they stand for.

export interface Vector2 {
  readonly x: number;
  readonly y: number;
}

export interface Vector3 extends Vector2 {
  readonly z: number;
}

/** An object's id, as the console and the rules write it. The null id is "". */
export type Id = string;

export interface Values {
  int: number;
  float: number;
  string: string;
  object: Id;
  vector2: Vector2;
  vector3: Vector3;
}

export type TypeName = keyof Values;

/** An int is a bigint only when a number could not hold it exactly. */
export type Value = Values[TypeName] | bigint;

export interface FieldName<T extends TypeName = TypeName> {
  readonly owner: string;
  readonly name: string;
  readonly type: T;
}

export interface PropertyName<T extends TypeName = TypeName> extends FieldName<T> {
  readonly kind: "property";
}

export interface RecordName {
  readonly kind: "record";
  readonly owner: string;
  readonly name: string;
  readonly columns: Readonly<Record<string, FieldName>>;
}

export type Row<R extends RecordName> = {
  readonly [Column in keyof R["columns"]]: Values[R["columns"][Column]["type"]];
};

/** The whole generated module: `import * as classes from "./classes.js"`. */
export type Names = Readonly<Record<string, Readonly<Record<string, PropertyName | RecordName>>>>;

export function idText(high: number | bigint, low: number | bigint): Id {
  return high || low ? `${high}-${low}` : "";
}

export function idParts(id: Id): { svrid: bigint; index: bigint } {
  if (!/^(\d+-\d+)?$/.test(id)) throw new TypeError(`${id} is not an object's id`);
  const [high = "0", low = "0"] = id.split("-");
  return { svrid: BigInt.asIntN(64, BigInt(high)), index: BigInt.asIntN(64, BigInt(low)) };
}

export function idOf(ident?: { svrid: bigint; index: bigint }): Id {
  return ident ? idText(BigInt.asUintN(64, ident.svrid), BigInt.asUintN(64, ident.index)) : "";
}
