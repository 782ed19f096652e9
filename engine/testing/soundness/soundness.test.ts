import { afterAll, expect, test } from 'vitest';
import { INFERENCES } from '../../facts/fact.ts';
import { generateCase } from '../generator/index.ts';
import { shrink } from '../generator/shrink.ts';
import { checkCase } from './check.ts';
import { postgresOracle } from './postgresOracle.ts';
import { runSoundness, type Tally } from './run.ts';

const CASES = 300;

const postgres = postgresOracle();
afterAll(() => postgres.close());

test('generated cases keep their rows at every step, and agree with PostgreSQL', async () => {
  const faults: string[] = [];
  const tally = await runSoundness({ seed: 1, cases: CASES }, postgres, (script) => {
    faults.push(script);
  });
  expect(faults.join('\n\n')).toBe('');
  expect(tally.inconclusive).toBeLessThan(CASES * 0.04);
  expect(tally.withRows).toBeGreaterThan(CASES * 0.4);
  expect(tally.agreements.get('same rows')).toBeGreaterThan(CASES * 0.9);
  const fired = [...tally.firings.values()].filter((firings) => firings > 0);
  expect(fired.length).toBeGreaterThan(tally.firings.size * 0.75);
}, 600_000);

async function tallyWhere(only: string, cases: number): Promise<Tally> {
  const faults: string[] = [];
  const tally = await runSoundness({ seed: 1, cases, only }, postgres, (script) => {
    faults.push(script);
  });
  expect(faults.join('\n\n')).toBe('');
  return tally;
}

test('rows put each inference of "never NULL" to the test', async () => {
  const { inferences } = await tallyWhere('inferred', 1500);
  expect(INFERENCES.filter((kind) => (inferences.get(kind) ?? 0) < 2)).toEqual([]);
}, 600_000);

test('queries read a column of each of the rarer types, and agree with PostgreSQL', async () => {
  const { types } = await tallyWhere('rare_', 1200);
  const plain = ['timestamptz', 'time', 'uuid', 'real', 'char(3)', 'bytea', 'json', 'jsonb'];
  const declared = ['mood', 'small', 'given'];
  expect([...plain, ...declared, 'integer[]'].filter((type) => !types.has(type))).toEqual([]);
}, 600_000);

test.each([
  {
    harm: 'changes the rows',
    switches: { bugs: ['not-in-as-plain-anti-join'] },
    query: 'SELECT a FROM t WHERE a NOT IN (SELECT b FROM t)',
  },
  {
    harm: 'a "never NULL" column holds NULL',
    switches: { bugs: ['recursive-cte-trusts-anchor'] },
    query: 'WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT NULL::int FROM r) TABLE r',
  },
])('the check notices: $harm', async ({ harm, switches, query }) => {
  const setup = 'CREATE TABLE t (a int, b int); INSERT INTO t VALUES (1, NULL)';
  const each = { ...generateCase(1, 0), setup, engineSetup: setup, query, fewerRules: switches };
  expect((await checkCase(each, postgres)).fault?.message).toContain(harm);
});

test.each([
  'SELECT a FROM (SELECT a, count(*) OVER () FROM t) q WHERE 1 < ANY (SELECT b FROM t) ORDER BY 1',
  'SELECT d FROM t, LATERAL (SELECT c + 1 AS d FROM (SELECT 6 / u.b AS c FROM t u LIMIT t.a) p) q WHERE a = 9',
  'SELECT a FROM t, LATERAL (SELECT u.a AS c FROM t u WHERE u.a / t.b > 0) q WHERE a = 1',
  'SELECT u.a FROM t JOIN t u ON u.a = 1 / t.b WHERE t.a IN (SELECT b FROM t)',
  'SELECT u.a FROM t LEFT JOIN t u ON u.a = 1 / t.b WHERE t.a < ALL (SELECT a FROM t)',
  'SELECT c FROM t, LATERAL (SELECT 1 / t.b AS c) q WHERE a = (SELECT max(v.b) FROM t v WHERE v.a = t.a)',
  'SELECT c FROM t JOIN (SELECT a, 1 / b AS c FROM t) q ON q.a = t.a WHERE t.a IN (SELECT a FROM t WHERE b > 5)',
  'SELECT ((SELECT count(*) FROM t), a) < (2, 2), (a, 0) >= ((SELECT max(a) FROM t), b) FROM t',
  'SELECT a FROM t WHERE ((SELECT count(*) FROM t), a) <= ANY (SELECT a, a + b FROM t)',
  'SELECT ((SELECT count(*) FROM t), a) < (SELECT max(a), max(a) FROM t) FROM t',
])('no step harms %s', async (query) => {
  const setup = 'CREATE TABLE t (a int, b int); INSERT INTO t VALUES (1, 1), (2, 0)';
  const each = { ...generateCase(1, 0), setup, engineSetup: setup, query, mayFail: true };
  expect((await checkCase(each, postgres)).fault).toBeUndefined();
});

test('a failing case shrinks to little more than its cause', async () => {
  const cases = Array.from({ length: 100 }, (_, index) => generateCase(1, index));
  const hasCause = ({ query }: { query: string }): boolean => query.includes('LEFT JOIN');
  const large = cases.find((each) => hasCause(each) && each.query.length > 400) ?? cases[0];
  const small = await shrink(large, (each) => Promise.resolve(hasCause(each)));
  expect(small.query).toContain('LEFT JOIN');
  expect(small.query.length).toBeLessThan(large.query.length / 2);
  expect(small.setup).not.toContain('INSERT');
});
