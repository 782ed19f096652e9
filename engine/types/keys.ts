/** Map keys for values and rows, which are the same just when those are not distinct. */
import type { SqlType, Value } from './type.ts';

export type Key = string | number | bigint | boolean | null;

/** As a query sees the value, so an opaque one is refused. */
export function comparisonKey(value: Value, type: SqlType): Key {
  return value !== null && type.hashKey ? type.hashKey(value) : (value as Key);
}

/** Opaque values that are written alike are equal. The others count as distinct. */
export function valueKey(value: Value, type: SqlType): Key {
  return (type.element ?? type).isOpaque && value !== null
    ? type.format(value)
    : comparisonKey(value, type);
}

/** Also the same for equal numbers of different types. */
export function rowKey(row: readonly Value[], types: readonly SqlType[], keyOf = valueKey): string {
  return JSON.stringify(types.map((type, i) => keyOf(row[i], type)?.toString()));
}
