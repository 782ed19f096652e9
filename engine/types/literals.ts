import { BIGINT, INTEGER, isInt32, isInt64, readWholeNumber } from './integer.ts';
import { NUMERIC } from './numeric.ts';
import { quoteText } from './text.ts';
import type { SqlType, Value } from './type.ts';

/** A number as it is written in SQL has the smallest of integer, bigint and numeric that fits. */
export function parseNumber(text: string): { type: SqlType; value: Value } {
  const whole = readWholeNumber(text);
  if (whole === undefined || (typeof whole === 'bigint' && !isInt64(whole))) {
    return { type: NUMERIC, value: NUMERIC.parse(text) };
  }
  return { type: isInt32(whole) ? INTEGER : BIGINT, value: whole };
}

/** Short SQL for a value, which gives that value again when it is stored in a column of `type`. */
export function toSqlLiteral(value: Value, type: SqlType): string {
  if (value === null) return 'NULL';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (type.literal) return type.literal(value);
  const text = type.format(value);
  if (type.category === 'number') {
    return /^(NaN|-?Infinity|-0)$/.test(text) ? `CAST('${text}' AS ${type.base.name})` : text;
  }
  const hasKeyword = ['moment', 'time', 'interval'].includes(type.category);
  return hasKeyword ? `${type.base.name.toUpperCase()} '${text}'` : quoteText(text);
}
