import { describe, expect, it } from 'vitest';
import { orSqlError } from './base/error.ts';
import { openDatabase } from './index.ts';

const database = openDatabase('CREATE TABLE t (a int); INSERT INTO t VALUES (1), (2); VACUUM;');

describe('codes', () => {
  const sql = `SELECT a FROM t WHERE 'x' IN ("word", "word", "other")`;

  it.each(['query', 'analyze'] as const)('come with the notes of %s', (method) => {
    expect(database[method](sql).notes).toMatchObject([
      { source: 'setup', kind: 'skipped', code: 'skipped-syntax' },
      { source: 'query', kind: 'reading', code: 'name-as-text', data: ['word'] },
      { source: 'query', kind: 'reading', code: 'name-as-text', data: ['other'] },
    ]);
  });

  it.each([
    ['a / 0', 'division-by-zero'],
    ['a + 2147483647', 'out-of-range'],
    ["CAST(a || ' division by zero' AS int)", 'invalid-input'],
    ['(SELECT a FROM t)', 'several-rows'],
    ['b', 'unknown-column'],
    ['a + TRUE', 'bind'],
  ])('come with the error of %s', (expression, code) => {
    expect(orSqlError(() => database.query(`SELECT ${expression} FROM t`))).toMatchObject({ code });
  });
});
