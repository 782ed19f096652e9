import { expect, test } from 'vitest';
import { assumedTables } from '../../base/draftLabel.ts';
import { openDatabase } from '../../open.ts';
import { runSetup } from '../../statements/setup.ts';
import { draftSetup } from './index.ts';

const draft = (query: string, setup = ''): string | undefined =>
  draftSetup(setup, query, runSetup(setup).schema);

test.each([
  `SELECT c.name, sum(o.total) t FROM customers c JOIN orders o ON o.customer_id = c.id
   WHERE o.status = 'paid' AND c.created_at >= '2023-05-01' GROUP BY 1 HAVING sum(o.total) > 100 ORDER BY t`,
  'SELECT id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id)',
  `SELECT TOP 10 ISNULL(o.Freight, 0) FROM [dbo].[Customers] c WITH (NOLOCK)
   JOIN dbo.Orders o ON o.CustomerID = c.CustomerID WHERE YEAR(o.OrderDate) = 1997`,
  'SELECT user_id, COUNTIF(ok) FROM `p.d.events` WHERE kind = "click" GROUP BY user_id',
  "SELECT IFF(score > 0.5, 1, 0) FROM a.b.users JOIN plans USING (user_id) WHERE email ILIKE '%@x'",
  `WITH RECURSIVE t AS (SELECT id FROM staff WHERE boss IS NULL
   UNION ALL SELECT s.id FROM staff s JOIN t ON s.boss = t.id) SELECT * FROM t`,
  "WITH r AS (SELECT * FROM t) SELECT r.foo + bar, date_trunc('month', whenever) FROM r",
  'SELECT * FROM a UNION SELECT * FROM b WHERE z > 1',
  'SELECT * FROM a WHERE x = 1 UNION SELECT * FROM a',
  `SELECT "Name" FROM "My Table" WHERE constructor = 'it''s'`,
])('the draft has NULLs, and gives rows for %s', (query) => {
  const setup = draft(query)!;
  expect(setup).toContain('NULL');
  expect(openDatabase(setup).query(query).rows).not.toEqual([]);
});

test('a filter keeps some rows, drops one as FALSE and one as UNKNOWN', () => {
  const database = openDatabase(draft('SELECT * FROM t WHERE total BETWEEN 500 AND 600')!);
  const { rows } = database.query('SELECT total BETWEEN 500 AND 600 FROM t');
  expect(rows.flat()).toEqual(['t', 'f', 't', null, 't']);
});

test.each([
  'c.region NOT IN (SELECT region FROM blocked%)',
  'c.region <> ALL (SELECT region FROM blocked%)',
  'NOT c.id IN (SELECT customer_id FROM blocked%)',
])('among other conditions, it is the NULL that empties %s', (condition) => {
  const query = `SELECT c.email FROM customer c JOIN orders o ON o.cust_id = c.id
    WHERE o.status <> 'void' AND ${condition}`;
  const asked = query.replace('%', '');
  const database = openDatabase(draft(asked)!);
  const column = condition.includes('customer_id') ? 'customer_id' : 'region';
  expect(database.query(asked).rows).toEqual([]);
  expect(database.query(query.replace('%', ` WHERE ${column} IS NOT NULL`)).rows).not.toEqual([]);
});

test('only missing tables are drafted, with the types of what they join', () => {
  const stored = 'CREATE TABLE real_one (code DATE) -- no semicolon;';
  const setup = draft('SELECT 1 FROM real_one JOIN other ON code = link', stored)!;
  expect(assumedTables(setup)).toEqual(['other']);
  expect(openDatabase(setup).query('SELECT link FROM other').columns[0].type).toBe('date');
  expect(draft('SELECT typo FROM real_one', stored)).toBeUndefined();
  expect(draft('SELECT 1 FROM dual', stored)).toBeUndefined();
});

function columnsOf(setup: string, table: string): string {
  const { columns } = openDatabase(setup).describe(`SELECT * FROM ${table}`);
  return columns.map(({ name, type }) => `${name} ${type}`).join(', ');
}

test.each([
  ['SELECT 1 FROM t WHERE uid = 5 AND uid + days > 2', 'uid integer, days integer'],
  ["SELECT version::int FROM t WHERE version <> 'never'", 'version text'],
  ['SELECT note FROM u JOIN u AS v ON u.id = v.id, t', 'note text'],
  ['SELECT device.os, x.n FROM `p.d.t`, UNNEST(items) AS x', 'items variant, device variant'],
  [
    'SELECT body:user.id FROM t, LATERAL FLATTEN(input => lines) f WHERE f.index = 0',
    'lines variant, body variant',
  ],
  ["SELECT body ->> 'k' FROM t WHERE 3 = ANY (sizes)", 'body jsonb, sizes integer[]'],
  ["SELECT mixed + 1 FROM t WHERE mixed LIKE 'a%'", 'mixed variant'],
  ['SELECT 1 FROM t JOIN u USING (email, sku)', 'email text, sku text'],
  ["SELECT 1 FROM t WHERE seen + INTERVAL '1 day' > due", 'seen timestamp, due timestamp'],
  ['SELECT a + 1 AS b, b * 2 FROM t WHERE b > 1', 'a integer'],
  ['SELECT sum(a) AS b FROM t WHERE b > 1', 'a integer, b integer'],
  ['SELECT * FROM t UNION SELECT 1, TRUE AS ok', 'column1 integer, ok boolean'],
  [
    `WITH a AS (SELECT * FROM t), b AS (SELECT * EXCEPT (note), 1 AS one FROM a), c AS (SELECT * FROM b)
     SELECT one FROM c WHERE weight > 1.5`,
    'note text, weight numeric',
  ],
  ['WITH a AS (SELECT -size AS n FROM t) SELECT n * 2 FROM a', 'size integer'],
])('the columns of t in %s', (query, expected) => {
  expect(columnsOf(draft(query)!, 't')).toBe(expected);
});

test.each([
  'customers JOIN orders ON (id = custid)',
  'orders JOIN customers ON (id = custid)',
  'orders, customers WHERE custid = id',
  'orders o JOIN customers ON o.custid = id',
])('the sides of %s go to different tables', (from) => {
  const setup = draft(`SELECT 1 FROM ${from}`)!;
  expect(columnsOf(setup, 'customers')).toBe('id integer');
  expect(columnsOf(setup, 'orders')).toBe('custid integer');
});

test.each([
  ['INSERT INTO t (id) VALUES (77);', '1'],
  ['INSERT INTO t VALUES (77);', '1'],
  ['INSERT INTO t SELECT 77;', null],
])('a drafted table grows, and keeps the row of %s', (added, cell) => {
  const own = 'CREATE TABLE own (a INTEGER);';
  const first = `${draft('SELECT id FROM t, own', own)!}${added}`;
  const grown = draft('SELECT id FROM t, own WHERE flag = 1', first)!;
  const database = openDatabase(grown);
  expect(grown).toContain(own);
  expect(assumedTables(grown)).toEqual(['t']);
  expect(database.query('SELECT count(*) FROM t').rows).toEqual([['6']]);
  expect(database.query('SELECT flag FROM t WHERE id = 77').rows).toEqual([[cell]]);
  expect(draft('SELECT own.b FROM t, own', grown)).toBeUndefined();
});
