import { checkTextLength } from './text.ts';
import type { Cell, SqlType, Value } from './type.ts';

export function formatValue(value: Value, type: SqlType): Cell {
  return value === null ? null : type.format(value);
}

/** As in `(1,,"a b")`, where a NULL is nothing at all. */
export function formatRow(values: readonly Value[], types: readonly SqlType[]): string {
  let length = 0;
  const fields = values.map((value, i) => {
    if (value === null) return '';
    const text = types[i].format(value);
    const field = /^$|[(),"\\ \t-\r]/.test(text) ? `"${text.replace(/["\\]/g, '$&$&')}"` : text;
    checkTextLength((length += field.length));
    return field;
  });
  return `(${fields.join(',')})`;
}
