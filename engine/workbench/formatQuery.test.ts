import { expect, it } from 'vitest';
import { formatQuery } from './formatQuery.ts';

it('puts each clause on its own lines and keeps the case', () => {
  expect(formatQuery('select A, b from t where a NOT IN (1,NULL)')).toBe(
    'select\n  A,\n  b\nfrom\n  t\nwhere\n  a NOT IN (1, NULL)',
  );
});

it.each([
  ["SELECT 'a   b\n  c' FROM t", "'a   b\n  c'"],
  ['SELECT "Two  Words" FROM t', '"Two  Words"'],
  ['SELECT `two  words` FROM t', '`two  words`'],
  ['SELECT [two  words] FROM t', '[two  words]'],
  ['SELECT a -- why\nFROM t', '-- why\n'],
  ['SELECT 1 - -1', '1 - -1'],
])('keeps what white space means in %j', (query, kept) => {
  expect(formatQuery(query)).toContain(kept);
});

it('refuses what it cannot read', () => {
  expect(() => formatQuery("SELECT ('a")).toThrow(/left as it is/);
});

it('names its limit', () => {
  expect(() => formatQuery('SELECT 1 '.repeat(30_000))).toThrow(/200,000 characters/);
});
