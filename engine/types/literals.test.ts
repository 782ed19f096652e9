import { expect, test } from 'vitest';
import { valueOf } from '../testing/edgeValues.ts';
import { BOOLEAN } from './boolean.ts';
import { DATE } from './date.ts';
import { DOUBLE } from './double.ts';
import { formatValue } from './format.ts';
import { BIGINT, INTEGER } from './integer.ts';
import { parseNumber, toSqlLiteral } from './literals.ts';
import { NUMERIC } from './numeric.ts';
import { TEXT } from './text.ts';
import type { Cell, SqlType } from './type.ts';

test.each([
  ['2147483647', INTEGER, '2147483647'],
  ['2147483648', BIGINT, '2147483648'],
  ['-9223372036854775808', BIGINT, '-9223372036854775808'],
  ['9223372036854775808', NUMERIC, '9223372036854775808'],
  ['0xFF', INTEGER, '255'],
  ['1_000.50', NUMERIC, '1000.50'],
  ['1.50e1', NUMERIC, '15.0'],
  ['.5', NUMERIC, '0.5'],
])('%s has the smallest type that fits', (text, expectedType, output) => {
  const { type, value } = parseNumber(text);
  expect([type, formatValue(value, type)]).toEqual([expectedType, output]);
});

test('a number with a vast exponent is refused', () => {
  expect(() => parseNumber('1e999999999999')).toThrow('limit of 2,000 digits');
});

test.each<[SqlType, Cell, string]>([
  [INTEGER, null, 'NULL'],
  [BOOLEAN, 't', 'TRUE'],
  [NUMERIC, '1.50', '1.50'],
  [TEXT, "it's", "'it''s'"],
  [TEXT, 'NaN', "'NaN'"],
  [DATE, '2024-02-29', "DATE '2024-02-29'"],
  [DOUBLE, 'NaN', "CAST('NaN' AS double precision)"],
])('literal %# reads back', (type, text, sql) => {
  expect(toSqlLiteral(valueOf({ type, text }), type)).toBe(sql);
});
