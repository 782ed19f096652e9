import { formatPresent } from './format.ts';
import { isInt32, isInt64, readWholeNumber } from './integer.ts';
import { parseNumeric } from './numeric.ts';
import { quoteText } from './text.ts';
import type { SqlType, Value } from './type.ts';

/** A number as it is written in SQL has the smallest of integer, bigint and numeric that fits. */
export function parseNumber(text: string): { type: SqlType; value: Value } {
  const whole = readWholeNumber(text);
  if (whole === undefined || (typeof whole === 'bigint' && !isInt64(whole))) {
    return { type: 'numeric', value: parseNumeric(text) };
  }
  return { type: isInt32(whole) ? 'integer' : 'bigint', value: whole };
}

/** Short SQL for a value, which gives that value again when it is stored in a column of `type`. */
export function toSqlLiteral(value: Value, type: SqlType): string {
  if (value === null) return 'NULL';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string') return quoteText(value);
  const text = formatPresent(value, type);
  if (type === 'date' || type === 'timestamp' || type === 'interval') {
    return `${type.toUpperCase()} '${text}'`;
  }
  return /^(NaN|-?Infinity|-0)$/.test(text) ? `CAST('${text}' AS ${type})` : text;
}
