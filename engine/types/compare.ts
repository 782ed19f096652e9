import { compareDoubles } from './double.ts';
import type { Int64 } from './integer.ts';
import type { Interval } from './interval.ts';
import type { Numeric } from './numeric.ts';
import { compareText } from './text.ts';
import type { SqlType, Value } from './type.ts';

type Comparator = (a: Value, b: Value) => number;
type HashKey = (value: Value) => string | number | bigint | boolean;

const compareWhole = (a: Int64, b: Int64): number => (a < b ? -1 : a > b ? 1 : 0);

/** Orders two values of the type, neither of them NULL. */
export function comparatorFor(type: SqlType): Comparator {
  switch (type) {
    case 'boolean':
      return (a, b) => Number(a) - Number(b);
    case 'integer':
    case 'date':
      return (a, b) => (a as number) - (b as number);
    case 'bigint':
    case 'timestamp':
      return compareWhole as Comparator;
    case 'double precision':
      return compareDoubles as Comparator;
    case 'numeric':
      return (a, b) => (a as Numeric).compare(b as Numeric);
    case 'interval':
      return (a, b) => compareWhole((a as Interval).length(), (b as Interval).length());
    case 'text':
    case 'unknown':
      return compareText as Comparator;
  }
}

/**
 * Gives equal values, never NULL, the same Map key. Undefined where the value itself will do:
 * a Map, like SQL, takes NaN as equal to itself and -0 as equal to 0.
 */
export function hashKeyFor(type: SqlType): HashKey | undefined {
  if (type === 'numeric') return (value) => (value as Numeric).value.toString();
  if (type === 'interval') return (value) => (value as Interval).length();
  return undefined;
}

/** Gives two rows the same text just when they are not distinct. */
export function rowKeyFor(types: readonly SqlType[]): (row: readonly Value[]) => string {
  const keys = types.map((type) => hashKeyFor(type));
  const cell = (value: Value, i: number): string | null =>
    value === null ? null : `${(keys[i]?.(value) ?? value) as string}`;
  return (row) => JSON.stringify(row.map(cell));
}

/** False where equal values can be told apart: 1.0 and 1.00, 0 and -0, 1 day and 24 hours. */
export function equalMeansIdentical(type: SqlType): boolean {
  return type !== 'numeric' && type !== 'double precision' && type !== 'interval';
}
