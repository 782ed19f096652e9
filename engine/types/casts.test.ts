import { expect, test } from 'vitest';
import { EDGE_TEXTS, TYPES, valueOf } from '../testing/edgeValues.ts';
import { commonType, findCast } from './casts.ts';
import { orSqlError, SqlError } from '../base/error.ts';
import { formatValue } from './format.ts';

test.each(TYPES)('a cast from %s that cannot fail never does', (from) => {
  const casts = TYPES.flatMap((type) => findCast(from, { type }, 'explicit') ?? []);
  const values = EDGE_TEXTS[from].map((text) => valueOf({ type: from, text }));
  const results = casts
    .filter((cast) => !cast.canFail)
    .flatMap((cast) => values.map((value) => orSqlError(() => cast.run(value))));
  expect(results.length).toBeGreaterThan(0);
  expect(results.filter((result) => result === null || result instanceof SqlError)).toEqual([]);
});

test.each(TYPES)('text output of %s reads back as the same value', (type) => {
  for (const text of EDGE_TEXTS[type]) {
    const value = valueOf({ type, text });
    const output = formatValue(value, type);
    expect(formatValue(valueOf({ type, text: output }), type)).toBe(output);
  }
});

test('narrowing needs an assignment, and reading text needs a CAST', () => {
  expect(findCast('numeric', { type: 'integer' }, 'implicit')).toBeUndefined();
  expect(findCast('double precision', { type: 'integer' }, 'assignment')?.run(2.5)).toBe(2);
  expect(findCast('text', { type: 'integer' }, 'assignment')).toBeUndefined();
  expect(findCast('unknown', { type: 'integer' }, 'implicit')?.run(' 12 ')).toBe(12);
});

test('a CAST cuts long text, but storing it fails', () => {
  const short = { type: 'text', length: 2 } as const;
  expect(findCast('text', short, 'explicit')?.run('😀bc')).toBe('😀b');
  expect(findCast('text', short, 'assignment')?.run('ab  ')).toBe('ab');
  expect(() => findCast('text', short, 'assignment')?.run('abc')).toThrow('varchar(2)');
});

test('the common type is the widest of one family', () => {
  expect(commonType(['integer', 'unknown', 'numeric', 'bigint'])).toBe('numeric');
  expect(commonType(['timestamp', 'date'])).toBe('timestamp');
  expect(commonType(['unknown', 'unknown'])).toBe('text');
  expect(commonType(['integer', 'text'])).toBeUndefined();
});
