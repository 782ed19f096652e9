import { describe, expect, test } from 'vitest';
import { openDatabase } from '../../open.ts';
import type { Warning } from './warning.ts';

const database = openDatabase(`
  CREATE TABLE c (id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT);
  CREATE TABLE o (id INTEGER PRIMARY KEY, c_id INTEGER, total INTEGER NOT NULL, tip INTEGER);
  CREATE VIEW v AS SELECT name || city AS label FROM c WHERE city <> 'Oslo';
  INSERT INTO c VALUES (1, 'Ada', 'Oslo'), (2, 'Bo', 'Rome'), (3, 'Cy', NULL);
  INSERT INTO o VALUES (1, NULL, 9, 2), (2, 1, 3, NULL), (3, 1, 7, 5);
`);
const WHERE = 'SELECT id FROM c WHERE';
const JOINED = 'FROM c LEFT JOIN o ON o.c_id = c.id';

const warningsOf = (query: string): readonly Warning[] => database.analyze(query).warnings;
const rowsOf = (query: string): string => database.query(query).rows.map(String).sort().join(' ');

describe('each fix gives the rows that it promises, and leaves no warning', () => {
  test.each<[query: string, ...rowsAfterEachFix: string[]]>([
    [`${WHERE} id NOT IN (SELECT c_id FROM o)`, '2 3', '2 3'],
    [`${WHERE} NOT (id IN (SELECT DISTINCT c_id FROM o))`, '2 3', '2 3'],
    [`${WHERE} id NOT IN (SELECT c_id FROM o WHERE id = 1 OR id = 2)`, '2 3', '2 3'],
    [`${WHERE} id NOT IN (SELECT c_id FROM o ORDER BY id LIMIT 1)`, '1 2 3', '1 2 3'],
    [`${WHERE} id NOT IN ((SELECT c_id FROM o) UNION (SELECT 2))`, '3', '3'],
    [`${WHERE} id NOT IN (SELECT c_id FROM o GROUP BY 1 HAVING count(*) = 1)`, '1 2 3', '1 2 3'],
    [`${WHERE} id NOT IN (SELECT min(tip) FROM o)`, '1 3', '1 3'],
    [`${WHERE} (id, 3) NOT IN (SELECT c_id, total FROM o)`, '2 3', '2 3'],
    [`${WHERE} id NOT IN (SELECT c_id FROM o) = TRUE`, '2 3', '2 3'],
    ['SELECT id FROM o WHERE total > ALL (SELECT tip FROM o)', '1 3', '1 3'],
    [`${WHERE} id NOT IN (NULL, 1, NULL)`, '2 3'],
    [`${WHERE} name NOT IN ('Ada', city)`, '2 3'],
    [`${WHERE} city NOT IN ('Oslo') AND id < 3`, '2'],
    [`${WHERE} city IN ('Oslo', NULL)`, '1 3'],
    [`${WHERE} NULL = city`, '3'],
    [`${WHERE} (city, city) = NULL`, '3'],
    [`${WHERE} city != NULL`, '1 2'],
    [`${WHERE} id BETWEEN NULL AND 2`, '1 2'],
    [`${WHERE} city<>'Oslo'`, '2 3'],
    [`${WHERE} NOT (city = 'Oslo')`, '2 3'],
    ["WITH t AS (SELECT id FROM c WHERE city <> 'Oslo') SELECT count(*) FROM t, t u", '4'],
    ["SELECT CASE city WHEN 'Oslo' THEN 1 WHEN NULL THEN 2 ELSE 3 END FROM c", '1 2 3'],
    ["SELECT 'x' || tip FROM o GROUP BY 'x' || o.tip", 'x x2 x5'],
    [`SELECT c.id ${JOINED} WHERE o.total > 5 AND c.id <> 2`, '1 3', '1'],
    ['SELECT name FROM c FULL JOIN o ON c_id = c.id WHERE total = 7', 'Ada Bo Cy', 'Ada'],
    [`SELECT c.id, count(*) ${JOINED} GROUP BY c.id HAVING count(*) < 1`, '2,0 3,0'],
  ])('%s', (query, ...expected) => {
    const warnings = warningsOf(query);
    expect(warnings).toHaveLength(1);
    const fixed = warnings[0].fixes.map((fix) => fix.query);
    expect(fixed.map(rowsOf)).toEqual(expected);
    expect(fixed.flatMap(warningsOf)).toEqual([]);
  });
});

test.each([
  `${WHERE} id NOT IN (SELECT id FROM o)`,
  `${WHERE} id IN (SELECT c_id FROM o)`,
  `${WHERE} id NOT IN (SELECT nullif(tip, 0) FROM o WHERE nullif(tip, 0) IS NOT NULL)`,
  `${WHERE} city <> 'Oslo' OR city IS NULL`,
  `${WHERE} city IS NOT NULL AND city <> 'Oslo'`,
  `${WHERE} (city <> 'Oslo') IS NOT FALSE`,
  'SELECT CASE WHEN city IS NULL THEN name ELSE name || city END FROM c',
  "SELECT coalesce(name || city, name), concat(name, ', ' || city) FROM c",
  `SELECT name ${JOINED} WHERE o.total <> 5 OR o.id IS NULL`,
  `SELECT count(*) ${JOINED} WHERE o.id IS NULL`,
  'SELECT city, count(*) FROM o LEFT JOIN c ON c.id = o.c_id GROUP BY city',
  'SELECT * FROM v',
])('stays quiet for %s', (query) => {
  expect(warningsOf(query)).toEqual([]);
});

test('does not count padding that a WHERE on a later join has ruled out', () => {
  const query = `SELECT c.id, count(*) ${JOINED} LEFT JOIN o p ON p.tip = o.id WHERE p.id > 0 GROUP BY 1`;
  expect(warningsOf(query)).toMatchObject([{ undoesJoin: true }]);
});

test('says how the fixes differ for a NULL probe', () => {
  const [{ message, fixes }] = warningsOf('SELECT id FROM o WHERE tip NOT IN (SELECT c_id FROM o)');
  expect(message).toContain('o.c_id may be NULL, because table o does not declare it NOT NULL.');
  expect(message).toContain('NOT EXISTS keeps that row');
  expect(fixes.map(({ query }) => rowsOf(query))).toEqual(['1 2 3', '1 3']);
});

test('a fix keeps comments, layout and the case of keywords', () => {
  const [{ fixes }] = warningsOf(
    'select id from c where id not in ( -- a\n  select c_id\n  from o\n)',
  );
  expect(fixes[0].query).toBe(
    'select id from c where not exists ( -- a\n  select 1\n  from o\n  where c.id = c_id\n)',
  );
});
