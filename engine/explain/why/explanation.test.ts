import { describe, expect, it } from 'vitest';
import { plainText } from '../../base/wording.ts';
import { gallery } from '../../bugs/index.ts';
import type { Options, Scenario } from '../../database/report.ts';
import { compareQueries } from '../../workbench/comparison.ts';
import { createPlayground } from '../../workbench/playground.ts';
import { createWhyApi } from '../../workbench/whyApi.ts';
import type { NodeView } from '../view.ts';
import type { NodeRows, Question } from './model.ts';
import { printExplanation } from '../../testing/printExplanation.ts';

const SHOP = `
CREATE TABLE customers (id INT NOT NULL, name TEXT);
CREATE TABLE orders (id INT, customer_id INT, total INT);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (5, 'Cy');
INSERT INTO orders VALUES (10, 1, 5), (11, NULL, 50), (12, 2, NULL);`;

const NOT_IN = 'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)';
const PADDED =
  'SELECT name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE total > 10';

const playground = createPlayground();
const why = createWhyApi(playground);

const scenario = (query: string, setup = SHOP, options: Options = {}): Scenario => ({
  setup,
  query,
  options,
});
const row = (table: string, number: number): Question => ({
  kind: 'input',
  table,
  row: number - 1,
});
const told = (asked: Scenario, question: Question): string =>
  printExplanation(why.explain(asked, question)!);

function example(id: string): Scenario {
  return { ...gallery.find((entry) => entry.id === id)!.example, options: { bugs: [id] } };
}

function nodeTitled(asked: Scenario, title: string, side: 'before' | 'after' = 'before'): NodeView {
  const all = (node: NodeView): NodeView[] => [node, ...node.children.flatMap(all)];
  return all(why.stepView(asked, 'all')![side].root).find((node) => node.title === title)!;
}

function rowsAt(
  asked: Scenario,
  title: string,
  side: 'before' | 'after' = 'before',
): NodeRows['lists'] {
  return why.nodeRows(asked, { step: 'all', side, node: nodeTitled(asked, title, side).id })!.lists;
}

describe('an UNKNOWN is followed to', () => {
  it('a cell', () => {
    const explanation = why.explain(scenario(NOT_IN), row('customers', 3))!;
    expect(printExplanation(explanation)).toBe(`Why customers row 3 is not in the result
As written: drops customers row 3
  WHERE id NOT IN (SELECT customer_id FROM orders)
    5 NOT IN (SELECT customer_id FROM orders) → UNKNOWN
      5 = 1 → FALSE  [orders row 1]
      5 = NULL → UNKNOWN  [orders row 2, customer_id]
      5 = 2 → FALSE  [orders row 3]
    WHERE keeps a row only when its condition is TRUE.`);
    expect(explanation.cells).toEqual([{ table: 'orders', row: 1, column: 1 }]);
  });

  it.each([
    ['a literal', 'SELECT 1 FROM customers WHERE id NOT IN (1, NULL)', '[written in the query]'],
    ['padding', PADDED, 'NULL > 10 → UNKNOWN  [padding of the LEFT JOIN]'],
    [
      'an empty aggregate',
      'SELECT 1 FROM customers c WHERE 1 < (SELECT max(total) FROM orders WHERE customer_id = c.id)',
      '→ NULL  [over no rows]',
    ],
    [
      'an empty subquery',
      'SELECT 1 FROM customers c WHERE 1 < (SELECT total FROM orders WHERE customer_id = c.id)',
      '→ NULL  [the subquery has no row]',
    ],
    [
      'a cell behind a CTE, a sort and a union',
      `WITH ids AS (SELECT 7 AS n UNION (SELECT customer_id + 1 FROM orders ORDER BY id DESC))
       SELECT 1 FROM customers WHERE id NOT IN (SELECT n FROM ids)`,
      'NULL + 1 → NULL  [orders row 2, customer_id]',
    ],
    [
      'padding behind a HAVING',
      'SELECT name FROM customers c LEFT JOIN orders ON customer_id = c.id GROUP BY name HAVING sum(total) > 1',
      'total → NULL  [padding of the LEFT JOIN]',
    ],
  ])('%s', (_, query, line) => {
    expect(told(scenario(query), row('customers', 3))).toContain(line);
  });
});

describe('a row of a table', () => {
  it.each([
    [
      'SELECT id FROM customers EXCEPT SELECT customer_id FROM orders',
      'an equal row, which cancels it',
    ],
    ['SELECT id < 3 FROM customers EXCEPT SELECT NULL', 'repeats an earlier row'],
    ['SELECT id FROM customers INTERSECT SELECT 5', 'no row equal to it'],
    ['SELECT DISTINCT id < 3 AS low FROM customers', 'An earlier row has the same low'],
    ['SELECT id FROM customers OFFSET 2', 'It comes in place 2'],
    ['SELECT id FROM customers LIMIT 1', 'LIMIT has all the rows it wants'],
    ['SELECT 1 FROM orders', 'does not read customers'],
    [
      'SELECT 1 FROM orders WHERE customer_id IN (SELECT id FROM customers)',
      'uses it in a subquery',
    ],
    ['SELECT name FROM customers WHERE id <> 2 AND 1 / (id - 2) > 0', 'not needed, and would fail'],
    ['SELECT id FROM (SELECT id, 1 / (id - 2) FROM customers) s', 'returns it, in 2'],
  ])('under %s', (query, words) => {
    expect(told(scenario(query), row('customers', 2))).toContain(words);
  });

  it('gets no explanation when it does not exist', () => {
    expect(why.explain(scenario(NOT_IN), row('customers', 4))).toBeUndefined();
    expect(why.explain(scenario(NOT_IN), row('constructor', 1))).toBeUndefined();
  });
});

describe('in a table of 100,000', { timeout: 120_000 }, () => {
  const BIG = `
    CREATE TABLE c AS SELECT i AS id FROM generate_series(1, 100000) g(i);
    CREATE TABLE o AS SELECT NULLIF(2 * i, 140000) AS cid FROM generate_series(1, 100000) g(i);`;

  it('only the deciding comparison is listed', () => {
    const text = told(
      scenario('SELECT id FROM c WHERE id NOT IN (SELECT cid FROM o)', BIG),
      row('c', 99_999),
    );
    expect(text).toContain(
      '99999 = NULL → UNKNOWN  [o row 70,000, cid]\n      and 99,999 others: 99,999 FALSE',
    );
  });

  it('a join that is written with a comma is followed', () => {
    const text = told(scenario('SELECT id FROM c, o WHERE id = cid', BIG), row('c', 99_998));
    expect(text).toContain('It pairs c row 99,998 with o row 49,999.');
  });

  it('a correlated subquery is run for the outer row that wants the row', () => {
    const query = 'SELECT id FROM c WHERE EXISTS (SELECT 1 FROM o WHERE cid = id)';
    expect(told(scenario(query, BIG), row('o', 40_000))).toContain(
      'uses it in a subquery for c row 80,000',
    );
  });
});

describe('a NULL that sorts first is shown', () => {
  it('where it takes the place of a row under LIMIT', () => {
    const text = told(
      scenario('SELECT id FROM orders ORDER BY total DESC LIMIT 1'),
      row('orders', 2),
    );
    expect(text).toContain('total → NULL  [orders row 3, total; descending, NULLs first]');
    expect(text).toContain('LIMIT reads no further than orders row 3');
  });

  it('under the window function that ranks it', () => {
    const query = 'SELECT id FROM orders QUALIFY rank() OVER (ORDER BY total DESC) = 1';
    const text = told(scenario(query), row('orders', 3));
    expect(text).toContain('QUALIFY rank() OVER (…) = 1');
    expect(text).toContain('total → NULL  [orders row 3, total; descending, NULLs first]');
  });
});

describe('the lead', () => {
  it('counts the rows lost to UNKNOWN, names the NULL, and offers a fix that works', () => {
    const { headline, fixes } = why.lead(scenario(NOT_IN))!;
    expect(plainText(headline)).toBe(
      '0 rows. 1 was dropped as UNKNOWN, because orders.customer_id holds a NULL.',
    );
    expect(playground.report(scenario(fixes[0].query))).toMatchObject({
      original: { rows: [['Cy']] },
    });
  });

  it('counts rows that a condition on the left side of an outer join loses', () => {
    const query = `SELECT name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id
      WHERE c.id NOT IN (SELECT customer_id FROM orders)`;
    expect(plainText(why.lead(scenario(query))!.headline)).toContain('1 was dropped as UNKNOWN');
  });

  it('offers to keep the rows where no warning applies, but never edits a view', () => {
    const { fixes } = why.lead(scenario('SELECT id FROM orders WHERE (total > 10) OR (id = 0)'))!;
    expect(playground.report(scenario(fixes[0].query))).toMatchObject({
      original: { rows: [['11'], ['12']] },
    });
    const setup = `${SHOP} CREATE VIEW big AS SELECT id FROM orders WHERE total > 10;`;
    expect(why.lead(scenario('SELECT * FROM big', setup))?.fixes).toEqual([]);
  });

  it.each([
    ['a comma join', 'SELECT 1 FROM customers c, orders WHERE customer_id = c.id'],
    ['a semi join', 'SELECT 1 FROM orders SEMI JOIN customers c ON customer_id = c.id'],
    ['a CTE read twice', 'WITH t AS (SELECT id FROM orders WHERE total > 1) SELECT 1 FROM t, t u'],
    ['LATERAL', 'SELECT 1 FROM customers c, LATERAL (SELECT 1 FROM orders WHERE total > c.id) x'],
  ])('counts a row once in %s', (_, query) => {
    expect(plainText(why.lead(scenario(query))!.headline)).toContain('1 was dropped as UNKNOWN');
  });

  it.each([
    "SELECT 1 FROM customers c JOIN orders ON customer_id = c.id WHERE name = 'Cy'",
    'SELECT 1 FROM (SELECT * FROM orders WHERE total > 1) o WHERE total < 99',
    'SELECT count(*) FROM orders WHERE total > 1',
    'SELECT id FROM orders WHERE total > 1 ORDER BY id DESC LIMIT 1',
    'SELECT id FROM orders GROUP BY id HAVING sum(total) > 1 ORDER BY id LIMIT 5',
    'SELECT id FROM orders WHERE id = 12 AND total > 1 UNION SELECT 1',
  ])('counts a row that would have got past the rest of %s', (query) => {
    expect(plainText(why.lead(scenario(query))!.headline)).toContain('1 was dropped as UNKNOWN');
  });

  it('leaves out what a later filter drops, also where a join is too big to try every pair', () => {
    const setup = `CREATE TABLE a AS SELECT n, CASE WHEN n > 3 THEN n END AS k FROM generate_series(1, 900) g (n);`;
    const query = 'SELECT 1 FROM a JOIN a b ON a.k = b.n WHERE a.n <> 2';
    expect(plainText(why.lead(scenario(query, setup))!.headline)).toContain('2 were dropped');
  });

  it('offers the fix that accounts for most rows', () => {
    const query = `SELECT 1 FROM customers c LEFT JOIN orders o ON o.id = c.id + 9
      WHERE o.id > 0 AND c.id + 5 NOT IN (SELECT customer_id FROM orders)`;
    expect(why.lead(scenario(query))!.fixes[0].title).toBe('Use NOT EXISTS');
  });

  it('never lets a join key pass UNKNOWN', () => {
    const query = 'SELECT o.id FROM customers c, orders o WHERE customer_id = c.id AND total > 1';
    expect(why.lead(scenario(query))!.fixes[0].query).toBe(
      query.replace('total > 1', '(total > 1) IS NOT FALSE'),
    );
  });

  it.each([
    'SELECT 1 FROM customers c LEFT JOIN orders ON customer_id = c.id WHERE c.id < 5 AND total > 1',
    "SELECT 1 FROM orders WHERE total > (SELECT min(id) FROM customers WHERE name <> 'Bo')",
    'SELECT 1 FROM orders WHERE id <> 12 OR total > 1',
  ])('passes over a warning that is not the cause in %s', (query) => {
    expect(why.warnings(scenario(query))).toHaveLength(1);
    expect(why.lead(scenario(query))!.fixes).toMatchObject([{ title: 'Keep the UNKNOWN rows' }]);
  });

  it.each([
    'SELECT id FROM customers EXCEPT SELECT id FROM orders WHERE total > 10',
    'SELECT 1 FROM customers c, orders WHERE customer_id = c.id AND orders.id <> 11',
    'SELECT 1 FROM customers c JOIN orders o ON customer_id = c.id AND o.id = c.id',
    'SELECT id FROM orders WHERE total IS NOT NULL',
    'SELECT 1 FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id)',
    'SELECT 1 FROM customers c LEFT JOIN orders ON customer_id = c.id',
    'SELECT 1 FROM customers c JOIN orders ON customer_id = c.id WHERE total < 10 OR total IS NULL',
    "SELECT 1 FROM customers c JOIN orders ON customer_id = c.id WHERE name = 'Di'",
    'SELECT 1 FROM (SELECT id + 1 AS n FROM orders WHERE total > 1) o WHERE n < 13',
    'SELECT 1 FROM (SELECT id FROM orders WHERE total > 1) o JOIN customers c ON o.id = c.id + 9',
    'SELECT id FROM orders WHERE total > 1 GROUP BY id HAVING count(*) > 1',
    'SELECT id FROM orders WHERE total > 1 ORDER BY id LIMIT 2',
    'SELECT id FROM orders WHERE total > 1 EXCEPT SELECT 12',
    'SELECT DISTINCT id / 10 FROM orders WHERE total > 1',
    'SELECT max(total) FROM orders WHERE total > 1',
    `WITH RECURSIVE r AS (SELECT id FROM orders WHERE customer_id IS NULL
      UNION ALL SELECT o.id FROM orders o JOIN r ON o.customer_id = r.id - 10) SELECT * FROM r`,
  ])('is absent for %s', (query) => {
    expect(why.lead(scenario(query))).toBeUndefined();
  });
});

describe('the rows at a node', () => {
  it('are counted in the plans of two compared queries too', () => {
    const query = 'SELECT id FROM orders WHERE total > 10';
    const { report } = compareQueries(playground.loadSetup, {
      setup: SHOP,
      left: query,
      right: query,
    });
    const root = { children: [{ dropped: { asFalse: 1, asUnknown: 1 } }] };
    expect(report).toMatchObject({ plans: { before: { root }, after: { root } } });
  });

  it('tell FALSE from UNKNOWN, and padding from stored NULLs', () => {
    expect(nodeTitled(scenario(PADDED), 'Filter').dropped).toEqual({
      asFalse: 1,
      asUnknown: 2,
      unmatched: 0,
    });
    const [{ rows }] = rowsAt(scenario(PADDED), 'Filter');
    expect(rows.map(({ drop, cells }) => [drop, cells.at(-1)])).toEqual([
      ['FALSE', { value: '5' }],
      ['UNKNOWN', { value: null }],
      ['UNKNOWN', { value: null, isPadding: true }],
    ]);
  });

  it('count alike once NOT IN has become an anti join', () => {
    const { dropped } = nodeTitled(scenario(NOT_IN), 'NullAwareAntiJoin', 'after');
    expect(dropped).toEqual({ asFalse: 2, asUnknown: 1, unmatched: 0 });
  });

  it('show a semi join’s build set and marks', () => {
    const asked = scenario('SELECT id IN (SELECT customer_id FROM orders) FROM customers');
    const [build, marked] = rowsAt(asked, 'SemiJoin', 'after');
    expect(build).toMatchObject({ title: 'Build set', count: 3, note: 'holds a NULL' });
    expect(marked.rows.map(({ cells }) => cells.at(-1)?.truth)).toEqual([
      'TRUE',
      'TRUE',
      'UNKNOWN',
    ]);
  });
});

describe('a recursion', () => {
  it('is marked where its claims break and where the plans part', () => {
    const view = why.iterations(example('recursive-cte-trusts-anchor'), 0)!;
    expect(view).toMatchObject({
      iteration: 3,
      partsAt: 3,
      brokenClaims: [
        { iteration: 1, column: 'b' },
        { iteration: 2, column: 'a' },
      ],
    });
    expect(view.plans.map(({ iteration }) => iteration?.found.count)).toEqual([0, 1]);
    expect(view.plans[0].passes.map(({ workTable }) => workTable)).toEqual([
      [false, false],
      [false, true],
      [true, true],
    ]);
  });

  it('shows the duplicates that UNION discards', () => {
    const query =
      'WITH RECURSIVE t(n) AS (SELECT 0 UNION SELECT (n + 1) % 3 FROM t) SELECT n FROM t';
    const [{ iteration, hasEnded }] = why.iterations(scenario(query), 0, 3)!.plans;
    expect(hasEnded).toBe(true);
    expect(iteration).toMatchObject({
      workTable: { rows: [{ cells: [{ value: '2' }] }] },
      found: { count: 0 },
      duplicates: { rows: [{ cells: [{ value: '0' }] }] },
    });
  });
});

it.each(gallery.map(({ id }) => id))(
  'the example of %s is explained under both plans',
  { timeout: 60_000 },
  (id) => {
    const { stories, parting } = why.explain(example(id), { kind: 'first' })!;
    const fails = playground.trial(example(id))?.optimized.status === 'error';
    expect(stories).toHaveLength(2);
    expect(stories.some(({ decisions }) => decisions.length > 0)).toBe(true);
    expect(parting !== undefined).toBe(!fails);
  },
);
