import { expect, test } from 'vitest';
import { orSqlError, SqlError } from '../base/error.ts';
import { edgeTexts, TYPES, valueOf } from '../testing/edgeValues.ts';
import { commonType, findCast } from './casts.ts';
import { DATE } from './date.ts';
import { DOUBLE } from './double.ts';
import { formatValue } from './format.ts';
import { BIGINT, INTEGER } from './integer.ts';
import { NUMERIC } from './numeric.ts';
import { TEXT, UNKNOWN_TYPE, varchar } from './text.ts';
import { TIMESTAMP } from './timestamp.ts';

test.each(TYPES)('a cast from $name that cannot fail never does', (from) => {
  const casts = TYPES.flatMap((type) => findCast(from, type, 'explicit') ?? []);
  const values = edgeTexts(from).map((text) => valueOf({ type: from, text }));
  const results = casts
    .filter((cast) => !cast.canFail)
    .flatMap((cast) => values.map((value) => orSqlError(() => cast.run(value))));
  expect(results.length).toBeGreaterThan(0);
  expect(results.filter((result) => result === null || result instanceof SqlError)).toEqual([]);
});

test.each(TYPES)('text output of $name reads back as the same value', (type) => {
  for (const text of edgeTexts(type)) {
    const value = valueOf({ type, text });
    const output = formatValue(value, type);
    expect(formatValue(valueOf({ type, text: output }), type)).toBe(output);
  }
});

test('narrowing needs an assignment, and reading text needs a CAST', () => {
  expect(findCast(NUMERIC, INTEGER, 'implicit')).toBeUndefined();
  expect(findCast(DOUBLE, INTEGER, 'assignment')?.run(2.5)).toBe(2);
  expect(findCast(TEXT, INTEGER, 'assignment')).toBeUndefined();
  expect(findCast(UNKNOWN_TYPE, INTEGER, 'implicit')?.run(' 12 ')).toBe(12);
});

test('a CAST cuts long text, but storing it fails', () => {
  const short = varchar(2);
  expect(findCast(TEXT, short, 'explicit')?.run('😀bc')).toBe('😀b');
  expect(findCast(TEXT, short, 'assignment')?.run('ab  ')).toBe('ab');
  expect(() => findCast(TEXT, short, 'assignment')?.run('abc')).toThrow('varchar(2)');
});

test('the common type is the widest of one family', () => {
  expect(commonType([INTEGER, UNKNOWN_TYPE, NUMERIC, BIGINT])).toBe(NUMERIC);
  expect(commonType([TIMESTAMP, DATE])).toBe(TIMESTAMP);
  expect(commonType([UNKNOWN_TYPE, UNKNOWN_TYPE])).toBe(TEXT);
  expect(commonType([INTEGER, TEXT])).toBeUndefined();
});
