import { expect, test } from 'vitest';
import { valueOf } from '../testing/edgeValues.ts';
import { formatValue } from './format.ts';
import { parseNumber, toSqlLiteral } from './literals.ts';
import type { Cell, SqlType } from './type.ts';

test.each([
  ['2147483647', 'integer', '2147483647'],
  ['2147483648', 'bigint', '2147483648'],
  ['-9223372036854775808', 'bigint', '-9223372036854775808'],
  ['9223372036854775808', 'numeric', '9223372036854775808'],
  ['0xFF', 'integer', '255'],
  ['1_000.50', 'numeric', '1000.50'],
  ['1.50e1', 'numeric', '15.0'],
  ['.5', 'numeric', '0.5'],
])('%s is the %s %s', (text, expectedType, output) => {
  const { type, value } = parseNumber(text);
  expect([type, formatValue(value, type)]).toEqual([expectedType, output]);
});

test('a number with a vast exponent is refused', () => {
  expect(() => parseNumber('1e999999999999')).toThrow('limit of 2,000 digits');
});

test.each<[SqlType, Cell, string]>([
  ['integer', null, 'NULL'],
  ['boolean', 't', 'TRUE'],
  ['numeric', '1.50', '1.50'],
  ['text', "it's", "'it''s'"],
  ['text', 'NaN', "'NaN'"],
  ['date', '2024-02-29', "DATE '2024-02-29'"],
  ['double precision', 'NaN', "CAST('NaN' AS double precision)"],
])('the %s %s is written %s', (type, text, sql) => {
  expect(toSqlLiteral(valueOf({ type, text }), type)).toBe(sql);
});
