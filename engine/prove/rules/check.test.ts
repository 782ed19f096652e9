import { PGlite } from '@electric-sql/pglite';
import { afterAll, describe, expect, it } from 'vitest';
import { readRule } from '../../userRules/read.ts';
import type { UserRule } from '../../userRules/rule.ts';
import { checkRule } from './check.ts';
import { examineRule } from './examine.ts';

const postgres = new PGlite();
afterAll(() => postgres.close());

const rule = (given: string, from: string, to: string, ...when: string[]): UserRule => ({
  name: 'test',
  given: [given],
  from,
  to,
  when,
});

const KEYS = 'l (k integer), r (k integer)';
const PAIRS = 't (a integer, b integer)';

async function rowsInPostgres(setup: string, query: string): Promise<string[]> {
  await postgres.exec(`BEGIN; ${setup}`);
  const { rows } = await postgres.query(query, [], { rowMode: 'array' });
  await postgres.exec('ROLLBACK');
  return rows.map((row) => JSON.stringify(row)).sort();
}

describe('an unsound rule gets its minimal guards, and an example that PostgreSQL confirms', () => {
  it.each<[string, UserRule, string[][]]>([
    ['text', rule('s text, t text', 's || t', 'concat(s, t)'), [['s never null', 't never null']]],
    [
      'LIKE',
      rule('s text', "s LIKE '%'", 's IS NOT NULL'),
      [['s never null'], ['unknown as false']],
    ],
    ['decimals between whole numbers', rule('x numeric, y numeric', 'x > y', 'x >= y + 1'), []],
    [
      'two functions',
      rule(
        `${KEYS}, p(integer) boolean, f(integer) integer`,
        'SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE p(f(r.k))',
        'SELECT * FROM l JOIN r ON l.k = r.k WHERE p(f(r.k))',
      ),
      [['p strict', 'f strict']],
    ],
    [
      'a function of two types',
      rule(
        's text, d date, h(text, date) numeric',
        'CASE WHEN s IS NOT NULL AND d IS NOT NULL THEN h(s, d) END',
        'h(s, d)',
      ),
      [['h strict'], ['s never null', 'd never null']],
    ],
    [
      'a function that only the solver can think of',
      rule(
        'x integer, p(integer) boolean',
        'x = 77 AND p(x) AND NOT p(x + 1) AND p(x + 2) AND p(x + 3) IS NULL',
        'FALSE',
        'unknown as false',
      ),
      [],
    ],
    [
      'a value in two queries',
      rule(`${PAIRS}, c integer`, 'SELECT count(c) FROM t', 'SELECT count(*) FROM t'),
      [['c never null']],
    ],
    [
      'a reference to what is no key',
      rule(KEYS, 'SELECT l.* FROM l JOIN r ON l.k = r.k', 'SELECT * FROM l', 'l.k references r.k'),
      [['l.k never null', 'r.k unique']],
    ],
    [
      'more rows than the bound',
      rule(PAIRS, 'SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 5) s', 'SELECT a FROM t'),
      [],
    ],
    [
      'a LIMIT that only "to" leaves open',
      rule(
        PAIRS,
        'SELECT a FROM t WHERE a > 0 LIMIT 1',
        'SELECT a FROM (SELECT a FROM t LIMIT 1) s WHERE a > 0',
      ),
      [],
    ],
    [
      'a tie that only "from" breaks',
      rule(PAIRS, 'SELECT * FROM t ORDER BY a, b LIMIT 1', 'SELECT * FROM t ORDER BY a LIMIT 1'),
      [['t.a never null', 't.a unique']],
    ],
    ['aggregates as expressions', rule('x integer', 'count(x)', 'count(*)'), [['x never null']]],
    ['no guard that contradicts a condition', rule('x integer', 'x = x', 'TRUE', 'x IS NULL'), []],
  ])('%s', async (_, unsound, guards) => {
    const check = await checkRule(unsound);
    expect(check).toMatchObject({ verdict: 'unsound', guards, unproved: [] });
    if (check.verdict !== 'unsound') return;
    const { setup, left, right } = check.example;
    expect(await rowsInPostgres(setup, left)).not.toEqual(await rowsInPostgres(setup, right));
  });
});

describe('a sound rule is proved', () => {
  it.each<[string, UserRule]>([
    ['a bare NULL takes the other side’s type', rule('x integer', 'x + NULL', 'NULL')],
    ['the empty text', rule('s text', "length(s || '') = 0", "s LIKE ''")],
    [
      'conditions on values',
      rule(
        `${PAIRS}, lo integer, hi integer`,
        'SELECT * FROM t WHERE a > lo AND a > hi',
        'SELECT * FROM t WHERE a > hi',
        'lo <= hi',
      ),
    ],
    [
      'a condition on rows',
      rule(PAIRS, 'SELECT * FROM t WHERE a > 0', 'SELECT * FROM t', 't.a > 5'),
    ],
    [
      'a condition on rows, by a bare column',
      rule(PAIRS, 'SELECT * FROM t WHERE a > 0', 'SELECT * FROM t', 'a > 5'),
    ],
    [
      'a bare NULL in a select list',
      rule(PAIRS, 'SELECT a FROM t WHERE a IS NULL', 'SELECT NULL FROM t WHERE a IS NULL'),
    ],
    [
      'a key of two columns',
      rule(
        PAIRS,
        'SELECT DISTINCT * FROM t WHERE a < b',
        'SELECT * FROM t WHERE a < b',
        '(t.a, t.b) unique',
      ),
    ],
  ])('%s', async (_, sound) => {
    expect(await checkRule(sound)).toMatchObject({ verdict: 'proved', unneeded: [] });
  });
});

it('points out a condition that is not needed, whether or not the rule is sound', async () => {
  const sound = rule(
    'x integer, y integer',
    'x = x OR y = 1',
    'TRUE',
    'x never null',
    'y never null',
  );
  expect(await checkRule(sound)).toMatchObject({ verdict: 'proved', unneeded: ['y never null'] });
  expect(await checkRule({ ...sound, when: ['y never null'] })).toMatchObject({
    guards: [['x never null']],
    unneeded: ['y never null'],
  });
});

it('claims nothing under conditions that contradict each other', async () => {
  const never = rule('x integer', 'x', 'x + 1', 'x > 2', 'x < 1');
  expect(await checkRule(never)).toMatchObject({
    verdict: 'unknown',
    reason: expect.stringContaining('contradict') as string,
  });
});

it('claims nothing of a clause that the plans leave out', async () => {
  const locking = rule(PAIRS, 'SELECT a FROM t FOR UPDATE SKIP LOCKED', 'SELECT a FROM t');
  expect(await checkRule(locking)).toMatchObject({ verdict: 'unknown' });
});

it('claims nothing of a rule that drops an ORDER BY, unless there is only one row', async () => {
  const sorted = 'SELECT a FROM t ORDER BY a';
  expect(await checkRule(rule(PAIRS, sorted, 'SELECT a FROM t'))).toMatchObject({
    verdict: 'unknown',
    reason: expect.stringContaining('order may be lost') as string,
  });
  for (const sound of [
    rule(PAIRS, `SELECT * FROM (${sorted}) s`, 'SELECT a FROM t'),
    rule(PAIRS, 'SELECT max(a) FROM t ORDER BY 1', 'SELECT max(a) FROM t'),
  ]) {
    expect(await checkRule(sound)).toMatchObject({ verdict: 'proved' });
  }
});

it('keeps a set that is not proved out of the guards', async () => {
  const check = await checkRule(rule('s text', 'reverse(reverse(s)) = s', 'TRUE'));
  expect(check).toMatchObject({ verdict: 'unsound', guards: [], unproved: [['s never null']] });
}, 60_000);

describe('without the solver', () => {
  it('decides a boolean rule by its truth table', () => {
    const report = examineRule(
      readRule(rule('a boolean', 'a AND NOT a', 'FALSE', 'unknown as false')),
    );
    expect(report).toMatchObject({ verdict: 'proved', wantsSolver: false });
    expect(report.truthTable?.rows).toEqual([
      { values: ['t'], from: 'f', to: 'f', agrees: true },
      { values: ['f'], from: 'f', to: 'f', agrees: true },
      { values: [null], from: null, to: 'f', agrees: true },
    ]);
  });

  it('refutes any other, but proves nothing', () => {
    expect(examineRule(readRule(rule('x integer', 'x * 0', '0')))).toMatchObject({
      verdict: 'unsound',
      mends: [{ conditions: ['x never null'], outcome: { verdict: 'unknown' } }],
      wantsSolver: true,
    });
  });
});
