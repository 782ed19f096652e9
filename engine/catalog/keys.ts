/** Turns the values of some columns into a Map key. */
import type { SqlType, Value } from '../types/type.ts';
import type { TableData, UniqueKey } from './schema.ts';

export type KeyColumns = Pick<UniqueKey, 'columns' | 'nullsDistinct'>;

export type Key = string | number | bigint | boolean | null;

/** Gives nothing for a row whose NULL makes it equal to no other. */
export type KeyReader = (row: number) => Key | undefined;

/** One column's values, as its comparison sees them. */
export interface KeyPart {
  readonly type: SqlType;
  readonly valueAt: (row: number) => Value;
}

function partReader({ type, valueAt }: KeyPart): (row: number) => Key {
  // Opaque values that are written alike are equal. Of the others we cannot tell.
  const hash = type.isOpaque ? undefined : type.hashKey;
  return (row) => {
    const value = valueAt(row);
    return hash && value !== null ? hash(value) : (value as Key);
  };
}

export function keyReader(parts: readonly KeyPart[], nullsDistinct: boolean): KeyReader {
  const readers = parts.map(partReader);
  const [only] = readers;
  if (readers.length === 1) return nullsDistinct ? (row) => only(row) ?? undefined : only;
  return (row) => {
    const values = readers.map((read) => read(row));
    if (nullsDistinct && values.includes(null)) return undefined;
    return values
      .map((value) => (typeof value === 'string' ? JSON.stringify(value) : String(value)))
      .join();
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
