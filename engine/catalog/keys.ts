/** Turns the values of some columns into a Map key. */
import { rowKey, valueKey, type Key } from '../types/keys.ts';
import type { SqlType, Value } from '../types/type.ts';
import type { TableData, UniqueKey } from './schema.ts';

export type KeyColumns = Pick<UniqueKey, 'columns' | 'nullsDistinct'>;

/** Gives nothing for a row whose NULL makes it equal to no other. */
export type KeyReader = (row: number) => Key | undefined;

/** One column's values, as its comparison sees them. */
export interface KeyPart {
  readonly type: SqlType;
  readonly valueAt: (row: number) => Value;
}

export function keyReader(parts: readonly KeyPart[], nullsDistinct: boolean): KeyReader {
  if (parts.length === 1) {
    const [{ type, valueAt }] = parts;
    return (row) => valueKey(valueAt(row), type) ?? (nullsDistinct ? undefined : null);
  }
  const types = parts.map(({ type }) => type);
  return (row) => {
    const values = parts.map(({ valueAt }) => valueAt(row));
    return nullsDistinct && values.includes(null) ? undefined : rowKey(values, types);
  };
}

export function keyParts(
  shape: readonly { declared: SqlType }[],
  rows: TableData,
  positions: readonly number[],
): KeyPart[] {
  return positions.map((position) => {
    const values = rows.columns[position];
    return { type: shape[position].declared.base, valueAt: (row) => values[row] };
  });
}
