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

async function explain(options: string, query: string): Promise<ImportedNode> {
  const { rows } = await postgres.query<[unknown]>(`EXPLAIN (${options}) ${query}`, [], {
    rowMode: 'array',
  });
  const lines = rows.map(([cell]) => (typeof cell === 'string' ? cell : JSON.stringify(cell)));
  return importPlan(lines.join('\n')).stages[0].root;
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
