/** Texts that are the same for equal values and rows. */
import { ArrayValue } from '../types/array.ts';
import { Interval } from '../types/intervalValue.ts';
import { Numeric } from '../types/numeric.ts';
import type { SqlType, Value } from '../types/type.ts';

/** The same for equal values, also of different number types. Opaque ones go by their text. */
export function valueKey(value: Value, type: SqlType): string {
  if (typeof value === 'string') {
    return JSON.stringify(type.isOpaque ? value : (type.hashKey?.(value) ?? value));
  }
  if (value instanceof Numeric) return value.value.toString();
  if (value instanceof ArrayValue) return `[${type.hashKey?.(value)}]`;
  return String(value instanceof Interval ? value.length() : value);
}

export function keyOf(
  { fields }: Readonly<{ fields: readonly Readonly<{ type: SqlType }>[] }>,
  row: readonly Value[],
  columns: readonly number[],
): string {
  if (columns.length === 1) return valueKey(row[columns[0]], fields[columns[0]].type);
  return columns.map((position) => valueKey(row[position], fields[position].type)).join();
}

export function hasNull(row: readonly Value[], columns: readonly number[]): boolean {
  return columns.some((position) => row[position] === null);
}
