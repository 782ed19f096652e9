import { formatDate, formatTimestamp } from './dateText.ts';
import { formatDouble } from './double.ts';
import type { Int64 } from './integer.ts';
import { Interval } from './interval.ts';
import { formatInterval } from './intervalText.ts';
import type { Cell, SqlType, Value } from './types.ts';

/** PostgreSQL's text output for a value that is not NULL. */
export function formatPresent(value: NonNullable<Value>, type: SqlType): string {
  if (typeof value === 'boolean') return value ? 't' : 'f';
  if (value instanceof Interval) return formatInterval(value);
  if (type === 'double precision') return formatDouble(value as number);
  if (type === 'date') return formatDate(value as number);
  if (type === 'timestamp') return formatTimestamp(value as Int64);
  return value.toString();
}

export function formatValue(value: Value, type: SqlType): Cell {
  return value === null ? null : formatPresent(value, type);
}
