import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { operatorOf } from '../explain/operators.ts';
import { importPlan } from '../index.ts';
import { isSameTree } from '../match.ts';
import { nodesOf, titleOf, type ImportedNode } from '../model.ts';

const postgres = new PGlite();

beforeAll(async () => {
  await postgres.exec(`
    CREATE TABLE a (id int PRIMARY KEY, x int, s text);
    CREATE TABLE b (id int, y int);
    CREATE INDEX ON b (y);
    CREATE TABLE p (k int) PARTITION BY LIST (k);
    CREATE TABLE p1 PARTITION OF p FOR VALUES IN (1);
    CREATE TABLE p2 PARTITION OF p FOR VALUES IN (2);`);
}, 60_000);
afterAll(() => postgres.close());

async function printed(options: string, query: string): Promise<string> {
  const { rows } = await postgres.query<[unknown]>(`EXPLAIN (${options}) ${query}`, [], {
    rowMode: 'array',
  });
  const lines = rows.map(([cell]) => (typeof cell === 'string' ? cell : JSON.stringify(cell)));
  return lines.join('\n');
}

async function explain(options: string, query: string): Promise<ImportedNode> {
  return importPlan(await printed(options, query)).stages[0].root;
}

it.each([
  'SELECT 1',
  'SELECT * FROM a WHERE x NOT IN (SELECT y FROM b)',
  'SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE y = x)',
  'SELECT x > ALL (SELECT y FROM b WHERE b.id = a.id), (SELECT max(y) FROM b) FROM a',
  "SELECT * FROM a FULL JOIN b ON x = y WHERE coalesce(s, '') <> E'it''s (\\n-- SubPlan 9'",
  'SELECT * FROM b WHERE y = 1 OR y < -5 ORDER BY id LIMIT 3',
  'SELECT * FROM a ORDER BY id DESC LIMIT 1 FOR UPDATE',
  'SELECT x FROM a EXCEPT SELECT y FROM b UNION SELECT 1 INTERSECT ALL SELECT k FROM p',
  'SELECT x, rank() OVER (ORDER BY count(*)) FROM a GROUP BY ROLLUP (x, s)',
  'WITH RECURSIVE t(n) AS (VALUES (1), (2) UNION SELECT n + 1 FROM t WHERE n < 3) TABLE t',
  'SELECT generate_series(1, g) FROM generate_series(1, 2) g',
  'SELECT * FROM p WHERE k = (SELECT 1)',
  'SELECT * FROM p WHERE k = length(current_user) + 9',
  'UPDATE a SET x = y FROM b WHERE b.id = a.id',
  'SELECT grouping((SELECT x)), (SELECT x) FROM a GROUP BY (SELECT x)',
  'SELECT (SELECT k) FROM p WHERE k = length(current_user) + 9 ORDER BY 1',
  'SELECT * FROM a, LATERAL (VALUES ((SELECT x)), ((SELECT id))) v',
  'UPDATE a SET (x, s) = (SELECT y, s FROM b WHERE b.id = a.id LIMIT 1)',
  'INSERT INTO a VALUES (1) ON CONFLICT (id) DO UPDATE SET x = (SELECT a.x) WHERE a.x IN (SELECT y FROM b)',
  'MERGE INTO a USING b ON a.id = b.id WHEN MATCHED AND x > (SELECT y) THEN DELETE',
  'WITH "w x" AS (DELETE FROM b RETURNING y) SELECT ARRAY(SELECT y FROM "w x")',
  'SELECT * FROM a WHERE (x, id) < (SELECT y, b.id FROM b WHERE y = x LIMIT 1)',
  'SELECT min(id), max(id) FROM a',
  'SELECT * FROM a TABLESAMPLE SYSTEM (5) WHERE false',
  "SELECT * FROM b WHERE ctid = '(0,1)'",
  "SELECT * FROM JSON_TABLE('[1]', '$[*]' COLUMNS (n int PATH '$')) j",
  'SELECT sum((SELECT x)) OVER (ORDER BY (SELECT id)) FROM a',
  'SELECT * FROM a WHERE id = (SELECT y FROM b WHERE y = a.x) LIMIT (SELECT 0)',
])('reads the text and the JSON of %s alike', async (query) => {
  const outline = (root: ImportedNode): unknown[] =>
    nodesOf(root).map((node) => [
      titleOf(node).replaceAll('"', ''),
      node.label,
      node.children.length,
    ]);
  const text = await explain('COSTS OFF', query);
  expect(outline(text)).toEqual(outline(await explain('FORMAT JSON', query)));
  expect(isSameTree(text, await explain('ANALYZE', query))).toBe(true);
  expect(nodesOf(await explain('ANALYZE, VERBOSE', query))).toHaveLength(nodesOf(text).length);
  expect(nodesOf(text).filter((node) => !operatorOf(node))).toEqual([]);
});

it('reads a plan that a terminal of any width has wrapped', async () => {
  const query = `SELECT * FROM a JOIN b ON x = y AND a.id + b.id > length(s || s || 'one two')
    WHERE x NOT IN (SELECT k FROM p WHERE k < b.id) ORDER BY s`;
  const whole = await printed('ANALYZE, VERBOSE', query);
  const { root } = importPlan(whole).stages[0];
  for (let width = 50; width <= 100; width++) {
    const wrapped = whole.replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\n');
    expect([width, isSameTree(importPlan(wrapped).stages[0].root, root)]).toEqual([width, true]);
  }
});
