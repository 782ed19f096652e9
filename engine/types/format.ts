import { formatDate, formatTimestamp } from './dateText.ts';
import { formatDouble } from './double.ts';
import type { Int64 } from './integer.ts';
import { Interval } from './interval.ts';
import { formatInterval } from './intervalText.ts';
import { checkTextLength } from './text.ts';
import type { Cell, SqlType, Value } from './type.ts';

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

/** As in `(1,,"a b")`, where a NULL is nothing at all. */
export function formatRow(values: readonly Value[], types: readonly SqlType[]): string {
  let length = 0;
  const fields = values.map((value, i) => {
    if (value === null) return '';
    const text = formatPresent(value, types[i]);
    const field = /^$|[(),"\\ \t-\r]/.test(text) ? `"${text.replace(/["\\]/g, '$&$&')}"` : text;
    checkTextLength((length += field.length));
    return field;
  });
  return `(${fields.join(',')})`;
}
