import { checkTextLength } from './text.ts';
import type { Cell, ResultText, SqlType, Value } from './type.ts';

/** With `resultText`, as a dialect's engine prints it. */
export function formatValue(value: Value, type: SqlType, resultText?: ResultText): Cell {
  if (value === null) return null;
  return resultText?.(type)?.(value) ?? type.format(value);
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
