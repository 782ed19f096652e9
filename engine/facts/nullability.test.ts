import { describe, expect, test } from 'vitest';
import { plainText } from '../base/wording.ts';
import { prepare } from '../database/prepare.ts';
import { openDatabase } from '../index.ts';
import { runSetup } from '../statements/setup.ts';
import { NULLABILITY_CASES, NULLABILITY_SETUP } from '../testing/nullabilityCases.ts';
import { reasonsFor, type Nullability } from './fact.ts';
import { NullabilityAnalysis } from './nullability.ts';

const database = openDatabase(NULLABILITY_SETUP);
const tables = runSetup(NULLABILITY_SETUP);

function firstColumn(query: string, setup = tables): { fact: Nullability; reason: string } {
  const { plan, settings } = prepare(setup, query, {}, []);
  const [column] = plan.columns;
  const analysis = new NullabilityAnalysis(plan.root, settings.soundNullability);
  const fact = analysis.output(plan.root, column);
  return { fact, reason: reasonsFor(column, fact).slice(1).map(plainText).join(', ') };
}

describe.each(Object.entries(NULLABILITY_CASES))('%s', (_, { never, nullable }) => {
  const cases = [...never, ...nullable].map((query) => [query, nullable.includes(query)] as const);

  test.each(cases)('%s: may be NULL is %s', (query, mayBeNull) => {
    expect(firstColumn(query).fact.nullable).toBe(mayBeNull);
    const { original, verdict } = database.analyze(query);
    expect(verdict).toBe('same');
    expect(original.rows).not.toEqual([]);
    expect(original.rows.some(([cell]) => cell === null)).toBe(mayBeNull);
  });
});

test.each([
  [
    'SELECT c.v FROM p LEFT JOIN c ON c.pid = p.id',
    'because the left join on c.pid = p.id pads c with NULL in rows that have no match',
  ],
  [
    'SELECT c.v FROM p LEFT JOIN c ON c.pid = p.id WHERE c.w > 0',
    'because table c does not declare it NOT NULL',
  ],
  ['SELECT p.x FROM c LEFT JOIN p ON p.id = c.pid', 'because table p does not declare it NOT NULL'],
  [
    'SELECT k.a FROM g LEFT JOIN (c LEFT JOIN k ON k.b = c.v) ON c.w = g.id WHERE c.id > 0',
    'because the left join on k.b = c.v pads k with NULL in rows that have no match',
  ],
  [
    'SELECT s.w FROM p LEFT JOIN LATERAL (SELECT w FROM c WHERE v = p.x) s ON TRUE',
    'because the left join to c pads c with NULL in rows that have no match',
  ],
  [
    'SELECT v FROM c GROUP BY ROLLUP (v) HAVING grouping(v) = 0',
    'because table c does not declare it NOT NULL',
  ],
  [
    'SELECT max(v) FROM c HAVING count(*) > 0',
    'because its argument c.v may be NULL, because table c does not declare it NOT NULL',
  ],
  [
    'SELECT x IS NULL OR x > y FROM p',
    'because its operand p.y may be NULL, because table p does not declare it NOT NULL',
  ],
  [
    'SELECT nullif(x, 0) FROM p WHERE x IS NULL OR x > 0',
    'because its operand p.x may be NULL, because table p does not declare it NOT NULL',
  ],
  [
    'SELECT a FROM (SELECT 1 AS n, x AS a FROM p UNION SELECT 2, v FROM c) z WHERE n > 1',
    'because in input 2 of the UNION, c.v may be NULL, because table c does not declare it NOT NULL',
  ],
  ['SELECT x FROM p WHERE x > 0', 'because the filter p.x > 0 drops its NULLs'],
  [
    'SELECT b FROM k WHERE c IS NULL',
    'because the CHECK k.b IS NOT NULL OR k.c IS NOT NULL of table k and the filter k.c IS NULL together rule out NULL',
  ],
  [
    'SELECT p.name FROM c LEFT JOIN p ON p.id = c.pid',
    'because the foreign key from c.pid to p rules out padding by the left join on p.id = c.pid, and without padding it is never NULL, because table p declares it NOT NULL',
  ],
])('the reason for %s is one that can happen', (query, reason) => {
  expect(firstColumn(query).reason).toBe(reason);
});

test('a reason links to the join that pads, or to the scan that declares', () => {
  const query = 'SELECT c.v FROM p LEFT JOIN c ON c.pid = p.id';
  expect(firstColumn(query).fact).toMatchObject({ kind: 'padded', node: { type: 'left' } });
  const { fact } = firstColumn(`${query} WHERE c.w > 0`);
  expect(fact).toMatchObject({ kind: 'declared', node: { alias: 'c' } });
});

const ROW_SECURITY = 'ENABLE ROW LEVEL SECURITY';

test.each([
  ['', true],
  ['DEFERRABLE INITIALLY DEFERRED', false],
  ['NOT ENFORCED', false],
  ['NOT VALID', false],
  [`; ALTER TABLE p ${ROW_SECURITY}`, false],
  [`; ALTER TABLE p ${ROW_SECURITY}; ALTER TABLE p DISABLE ROW LEVEL SECURITY`, true],
  [`; ALTER TABLE c ${ROW_SECURITY}; ALTER TABLE elsewhere ${ROW_SECURITY}`, true],
])('facts and rules rely on a key that REFERENCES p %s: %s', (rest, isReliable) => {
  const setup = `CREATE TABLE p (id int PRIMARY KEY); CREATE TABLE c (pid int NOT NULL);
    ALTER TABLE c ADD FOREIGN KEY (pid) REFERENCES p ${rest}`;
  const { fact } = firstColumn('SELECT p.id FROM c LEFT JOIN p ON p.id = c.pid', runSetup(setup));
  expect(fact.nullable).toBe(!isReliable);
  const { steps } = openDatabase(setup).analyze('SELECT pid FROM c JOIN p ON p.id = c.pid');
  expect(steps.some(({ rule }) => rule === 'eliminate-foreign-key-join')).toBe(isReliable);
});

test.each([
  'SELECT mystery(a) FROM t WHERE mystery(a) IS NOT NULL',
  'SELECT a FROM t WHERE mystery(a) > 0',
  'SELECT nullif(random() > 0.5, TRUE) FROM t WHERE nullif(random() > 0.5, TRUE) IS NOT NULL',
  'SELECT a FROM t WHERE due > current_date',
])('what may change, or cannot be seen into, gives no fact: %s', (query) => {
  const table = 'CREATE TABLE t (a int, due date, CHECK (due <= current_date OR a IS NOT NULL))';
  expect(firstColumn(query, runSetup(table)).fact.nullable).toBe(true);
});

test('a contradiction about other columns proves nothing', () => {
  expect(firstColumn('SELECT x FROM p WHERE y > 1 AND y < 0').fact.nullable).toBe(true);
});

test('a fact still follows at the end of a long chain over wide tables', () => {
  const columns = Array.from({ length: 300 }, (_, i) => `c${i} int CHECK (c${i} > 0)`);
  const setup = runSetup(
    `CREATE TABLE w (id int PRIMARY KEY, up int NOT NULL REFERENCES w, ${columns.join()})`,
  );
  const joins = Array.from(
    { length: 40 },
    (_, i) => `LEFT JOIN w w${i + 1} ON w${i + 1}.id = w${i}.up`,
  );
  const from = `FROM w w0 ${joins.join(' ')}`;
  expect(firstColumn(`SELECT w40.up ${from}`, setup).fact.nullable).toBe(false);
  expect(firstColumn(`SELECT w40.c7 ${from}`, setup).fact.kind).toBe('declared');
});
