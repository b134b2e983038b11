// Values and members in the compact encoding; docs/protocol.md describes it.

import { malformed } from "./error.js";
import { type Id, idText, type Value } from "./names.js";
import { rounded, rowOf, type WorldObject } from "./object.js";
import type { Reader } from "./reader.js";
import type { Field, RecordType } from "./schema.js";

export function readId(input: Reader): Id {
  return idText(input.unsigned(), input.unsigned());
}

function readSteps(input: Reader, field: Field, steps: number[]): Value {
  const { firstStep: at, stepCount, precision } = field;
  steps[at] += input.signed() as number;
  if (stepCount === 1) return steps[at] * precision;
  steps[at + 1] += input.signed() as number;
  if (stepCount === 2) return { x: steps[at] * precision, y: steps[at + 1] * precision };
  steps[at + 2] += input.signed() as number;
  return { x: steps[at] * precision, y: steps[at + 1] * precision, z: steps[at + 2] * precision };
}

function readWhole(input: Reader, field: Field): Value {
  switch (field.type) {
    case "int":
      return input.signed();
    case "float":
      return input.view(8).getFloat64(0, true);
    case "string":
      return input.text();
    case "object":
      return readId(input);
    case "vector2": {
      const view = input.view(8);
      return { x: view.getFloat32(0, true), y: view.getFloat32(4, true) };
    }
    case "vector3": {
      const view = input.view(12);
      return {
        x: view.getFloat32(0, true),
        y: view.getFloat32(4, true),
        z: view.getFloat32(8, true),
      };
    }
  }
}

/** Undefined for a row that is removed. */
function readCells(input: Reader, record: RecordType, before?: readonly Value[]) {
  let mask = BigInt(input.unsigned());
  if (mask === 0n) return undefined;

  const cells = before ? [...before] : record.columns.map((column) => column.zero);
  for (let index = 0; mask !== 0n; index++, mask >>= 1n) {
    if ((mask & 1n) === 0n) continue;
    const column = record.columns[index];
    if (!column) throw malformed(`${record.name} has no column ${index}`);
    cells[index] = column.stepCount
      ? readSteps(input, column, [0, 0, 0])
      : readWhole(input, column);
  }
  return cells;
}

function readRows(input: Reader, object: WorldObject, record: RecordType, observed: boolean): void {
  const table = object.tables[record.index];
  for (let count = input.count(); count > 0; count--) {
    const row = input.count();
    if (row >= record.capacity) throw malformed(`${record.name} has no row ${row}`);

    const before = table.get(row);
    const now = readCells(input, record, before);
    now ? table.set(row, now) : table.delete(row);
    if (observed && (before || now) && !record.observers.empty) {
      record.observers.tell(object, row, rowOf(record, before), rowOf(record, now));
    }
  }
}

export function readMembers(input: Reader, object: WorldObject, observed: boolean): void {
  const { properties, records } = object.type;
  for (let tag = 1; tag & 1;) {
    tag = input.count();
    const index = tag >>> 1;
    if (index >= properties.length) {
      const record = records[index - properties.length];
      if (!record) throw malformed(`${object.type.name} has no member ${index}`);
      readRows(input, object, record, observed);
      continue;
    }

    const field = properties[index];
    const before = object.values[index];
    const now = field.stepCount ? readSteps(input, field, object.steps) : readWhole(input, field);
    object.values[index] = now;
    if (observed && !field.observers.empty) {
      field.observers.tell(object, rounded(before), rounded(now));
    }
  }
}
