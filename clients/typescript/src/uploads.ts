// Uploads, which travel in the named encoding.

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ChangesSchema } from "./generated/property_pb.js";
import { idParts, type TypeName, type Value } from "./names.js";
import type { WorldObject } from "./object.js";
import type { Field, RecordType } from "./schema.js";

export type Changes = MessageInitShape<typeof ChangesSchema>;

const utf8 = new TextEncoder();

/** The word for a type in the names of the protocol's lists. */
function wordFor(type: TypeName): string {
  return type[0].toUpperCase() + type.slice(1);
}

function dataOf(field: Field, value: Value): object {
  switch (field.type) {
    case "int":
      if (BigInt.asIntN(64, BigInt(value as number)) !== BigInt(value as number)) {
        throw new RangeError(`${field.name}: ${value} does not fit in 64 bits`);
      }
      return { data: BigInt(value as number) };
    case "float":
      return { exact: value };
    case "string":
      if (typeof value !== "string") throw new TypeError(`${field.name} is a string`);
      return { data: utf8.encode(value) };
    case "object":
      return { data: idParts(value as string) };
    default:
      return { data: value };
  }
}

export function propertyChange(object: WorldObject, field: Field, value: Value): Changes {
  const propertyList = [{ propertyName: utf8.encode(field.name), ...dataOf(field, value) }];
  return { [`property${wordFor(field.type)}`]: [{ playerId: idParts(object.id), propertyList }] };
}

/** Without cells, the row is removed. */
export function rowChange(
  object: WorldObject,
  record: RecordType,
  row: number,
  cells?: Readonly<Record<string, Value | undefined>>,
): Changes {
  const target = { playerId: idParts(object.id), recordName: utf8.encode(record.name) };
  if (!cells) return { removedRows: [{ ...target, removeRow: [row] }] };

  const lists = new Map<string, object[]>();
  for (const [name, value] of Object.entries(cells)) {
    if (value === undefined) continue;
    const column = record.column(name);
    const key = `record${wordFor(column.type)}`;
    lists.set(key, [
      ...(lists.get(key) ?? []),
      { row, col: column.index, ...dataOf(column, value) },
    ]);
  }

  if (object.tables[record.index].has(row)) {
    const edits = [...lists].map(([key, propertyList]) => [key, [{ ...target, propertyList }]]);
    return Object.fromEntries(edits);
  }
  const whole = Object.fromEntries([...lists].map(([key, list]) => [`${key}List`, list]));
  return { addedRows: [{ ...target, rowData: [{ row, ...whole }] }] };
}
