/** The traps that follow a NULL through joins, groups and orders, and their harmless look-alikes. */
import { describe, expect, test } from 'vitest';
import { ASSUMED_COMMENT } from '../../base/draftLabel.ts';
import { openDatabase } from '../../open.ts';
import { groupRepeats, type Warning, type WarningCode } from './warning.ts';

const database = openDatabase(`
  CREATE TABLE c (id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT, vip BOOLEAN);
  CREATE TABLE s (id INTEGER PRIMARY KEY, town TEXT NOT NULL);
  CREATE TABLE o (
    id INTEGER PRIMARY KEY, c_id INTEGER, s_id INTEGER NOT NULL,
    total INTEGER NOT NULL, tip INTEGER, day DATE
  );
  CREATE VIEW v AS SELECT c.id, o.total AS cost FROM c LEFT JOIN o ON o.c_id = c.id;
  INSERT INTO c VALUES (1, 'Ada', 'Oslo', TRUE), (2, 'Bo', 'Rome', FALSE), (3, 'Cy', NULL, NULL);
  INSERT INTO s VALUES (1, 'Bern');
  INSERT INTO o VALUES (1, 1, 1, 3, NULL, NULL), (2, 1, 1, 7, 5, '2024-01-01'), (3, 2, 1, 20, 1, '2024-02-01');
`);
const JOINED = 'FROM c LEFT JOIN o ON o.c_id = c.id';
const CTE = `WITH p AS (SELECT c.id, o.total AS cost, o.tip, o.s_id ${JOINED})`;
const RANKED = 'row_number() OVER (PARTITION BY c_id ORDER BY day DESC)';

const warningsOf = (query: string): readonly Warning[] => database.analyze(query).warnings;
const rowsOf = (query: string): string => database.query(query).rows.map(String).sort().join(' ');

type Trap = [query: string, ...rowsAfterEachFix: string[]];

// prettier-ignore
const TRAPS: Partial<Record<WarningCode, Trap[]>> = {
  'undone-outer-join': [
    [`${CTE} SELECT id FROM p WHERE cost < 5`, '1 3', '1'],
    [`${CTE}, q (a, b) AS (SELECT id, cost * 2 FROM p) SELECT a FROM q WHERE b < 9 AND a > 0`, '1 3', '1'],
    [`${CTE} SELECT id FROM p WHERE cost < 5 UNION ALL SELECT id FROM p`, '1 1 1 2 3 3'],
    [`${CTE} SELECT id FROM (SELECT id, cost FROM p UNION ALL SELECT 9, 9) u WHERE cost < 5`, '1 3'],
    [`${CTE} SELECT id FROM (SELECT DISTINCT id, cost FROM p) d WHERE d.cost IN (3, 4)`, '1 3'],
    ['SELECT id FROM (SELECT c.id, total FROM o RIGHT JOIN c ON c_id = c.id) d WHERE total < 5', '1 3', '1'],
    ['SELECT id FROM v WHERE cost BETWEEN 1 AND 5', '1 3'],
    [`SELECT c.id ${JOINED} JOIN s ON s.id = o.s_id`, '1 1 2 3', '1 1 2'],
    [`SELECT c.id ${JOINED} INNER JOIN (SELECT id AS s_id FROM s) t USING (s_id)`, '1 1 2 3', '1 1 2'],
    [`${CTE} SELECT p.id FROM s JOIN p ON s.id = p.s_id`, '1 1 2 3', '1 1 2'],
    [`SELECT c.id ${JOINED} GROUP BY c.id HAVING sum(total) < 15`, '1 3', '1'],
    [`SELECT c.id, count(*) FILTER (WHERE o.id IS NULL) ${JOINED} GROUP BY 1 HAVING max(total) < 15`, '1,0 3,1'],
    [`SELECT id FROM (SELECT c.id, sum(total) AS spent ${JOINED} GROUP BY 1) t WHERE spent < 15`, '1 3', '1'],
  ],
  'anti-join-on-nullable': [
    [`SELECT c.id ${JOINED} WHERE o.tip IS NULL`, '3'],
    [`SELECT id FROM (SELECT c.id, tip FROM o RIGHT JOIN c ON c_id = c.id WHERE tip IS NULL) t`, '3'],
    [`${CTE} SELECT p.id FROM p WHERE p.tip IS NULL AND id > 0`, '3'],
    ['SELECT c.id FROM c LEFT JOIN (SELECT c_id, tip FROM o) t ON c_id = c.id WHERE tip IS NULL', '3'],
  ],
  'null-in-sum': [
    ['SELECT sum(total + tip) FROM o', '36'],
    ['WITH t AS (SELECT total + tip AS paid FROM o) SELECT sum(paid) FROM t', '36'],
    ['SELECT avg(total - tip)::int FROM o', '8'],
    ['SELECT sum(2 * (tip + total * 1.0 + 1)) FROM o', '78.0'],
    ['SELECT DISTINCT sum(total + tip) OVER () FROM o', '36'],
    ['SELECT sum(total + tip) FROM o GROUP BY c_id HAVING sum(total + tip) > 12', '15 21'],
    [`SELECT sum(c.id + o.total) ${JOINED}`, '37'],
    [`SELECT sum(o.total + o.tip) ${JOINED}`, '36'],
  ],
  'null-sorts-first': [
    ['SELECT id FROM o ORDER BY day DESC LIMIT 1', '3'],
    ['SELECT id, tip AS t FROM o ORDER BY 2 DESC, id FETCH FIRST 1 ROW ONLY', '2,5'],
    ['SELECT TOP 1 id FROM o ORDER BY tip + 1 DESC', '2'],
    ['SELECT * FROM (SELECT id FROM o ORDER BY day DESC) t LIMIT 1', '3'],
    ['SELECT tip FROM o UNION SELECT 0 ORDER BY 1 DESC LIMIT 1', '5'],
    ['SELECT DISTINCT ON (c_id) id FROM o ORDER BY c_id, day DESC', '2 3'],
    [`SELECT c.id ${JOINED} GROUP BY 1 ORDER BY sum(total) DESC LIMIT 1`, '2'],
    [`SELECT id FROM o QUALIFY ${RANKED} = 1`, '2 3'],
    [`WITH r AS (SELECT id, ${RANKED} AS n FROM o), t (a, b) AS (TABLE r) SELECT a FROM t WHERE b <= 1`, '2 3'],
    ['SELECT id FROM (SELECT id, rank() OVER w AS n FROM o WINDOW w AS (ORDER BY tip DESC)) t WHERE n IN (1)', '2'],
    ['SELECT DISTINCT first_value(id) OVER (ORDER BY day DESC) FROM o', '3'],
  ],
  'null-not-in': [
    ["SELECT id FROM c WHERE city <> ALL (string_to_array('Oslo', ','))", '2 3'],
    ["SELECT id FROM c WHERE NOT (city = ANY (string_to_array('Oslo', ',')))", '2 3'],
  ],
  'negated-null': [
    ["SELECT id FROM c WHERE city NOT LIKE 'O%' AND id > 0", '2 3'],
    ["SELECT id FROM c WHERE lower(city) NOT ILIKE 'o%'", '2 3'],
    ["SELECT id FROM c WHERE NOT city LIKE 'O%'", '2 3'],
    ["SELECT id FROM c WHERE 'Oslo' NOT LIKE city", '2 3'],
    ['SELECT id FROM o WHERE tip NOT BETWEEN 1 AND 2', '1 2'],
    ['SELECT id FROM o WHERE NOT (tip BETWEEN 1 AND 2)', '1 2'],
    ['SELECT id FROM o WHERE NOT (tip > 2)', '1 3'],
    ['SELECT id FROM c WHERE NOT vip', '2 3'],
    ['SELECT id FROM c WHERE NOT (vip OR id = 2)', '3'],
    ['SELECT count(*) FILTER (WHERE NOT vip) FROM c', '2'],
    ['SELECT sum(CASE WHEN NOT vip THEN 1 ELSE 0 END) FROM c', '2'],
  ],
};

describe.each(Object.entries(TRAPS))(
  'each fix of %s gives its rows, and ends the warning',
  (code, traps) => {
    test.each(traps)('%s', (query, ...expected) => {
      const warnings = warningsOf(query);
      expect(warnings).toMatchObject([{ code }]);
      const fixed = warnings[0].fixes.map((fix) => fix.query);
      expect(fixed.map(rowsOf)).toEqual(expected);
      expect(fixed.flatMap(warningsOf)).toEqual([]);
    });
  },
);

test.each([
  `${CTE} SELECT id FROM p WHERE coalesce(cost, 0) < 5`,
  `${CTE} SELECT id FROM p WHERE cost IS NOT NULL AND cost < 5`,
  `${CTE} SELECT id FROM p WHERE cost < 5 OR s_id IS NULL`,
  `${CTE} SELECT id FROM p WHERE cost <> 5 OR s_id IS NULL`,
  `${CTE} SELECT id FROM p WHERE cost IS NULL`,
  `${CTE} SELECT s.id FROM s LEFT JOIN p ON p.s_id = s.id`,
  `${CTE} SELECT sum(cost + s_id) FROM p`,
  `SELECT id FROM (SELECT c.id, coalesce(total, 0) AS cost ${JOINED}) t WHERE cost < 5`,
  `SELECT c.id ${JOINED} GROUP BY 1 HAVING coalesce(sum(total), 0) < 15`,
  `SELECT c.id ${JOINED} GROUP BY 1 HAVING sum(total) < 15 OR count(o.id) = 0`,
  `SELECT c.id ${JOINED} GROUP BY 1 HAVING count(o.id) > 0 AND sum(total) < 15`,
  `SELECT sum(total) ${JOINED} HAVING sum(total) < 15`,
  `SELECT c.id ${JOINED} AND o.tip > 0 WHERE o.tip IS NULL`,
  `SELECT c.id ${JOINED} WHERE o.total IS NULL`,
  `SELECT c.id ${JOINED} WHERE o.id IS NULL AND o.tip IS NULL`,
  `SELECT c.id ${JOINED} WHERE o.id IS NULL OR o.tip IS NULL`,
  `SELECT c.id ${JOINED} WHERE c.city IS NULL`,
  `SELECT c.id, o.total ${JOINED} WHERE o.day IS NULL`,
  'SELECT sum(tip + 1), sum(total * tip), sum(tip + tip * 2), sum(-tip) FROM o',
  'SELECT sum(total + tip) FILTER (WHERE tip IS NOT NULL), sum(coalesce(total + tip, total)) FROM o',
  'SELECT sum(CASE WHEN tip IS NULL THEN total ELSE total + tip END) FROM o',
  'SELECT sum(total + tip) FROM o WHERE tip > 0',
  'SELECT avg(a.day - b.day) FROM o a, o b',
  `SELECT sum(o.total + o.s_id) ${JOINED}`,
  'SELECT id FROM o ORDER BY day DESC',
  'SELECT id FROM o ORDER BY day LIMIT 1',
  'SELECT id FROM o ORDER BY day DESC NULLS FIRST LIMIT 1',
  'SELECT id FROM o ORDER BY day IS NULL, day DESC LIMIT 1',
  'SELECT id FROM o ORDER BY id, day DESC LIMIT 1',
  'SELECT id FROM o WHERE nullif(tip, 0) IS NOT NULL ORDER BY nullif(tip, 0) DESC LIMIT 1',
  'SELECT DISTINCT ON (day) id FROM o ORDER BY day DESC, id',
  `SELECT id, ${RANKED} FROM o`,
  `SELECT DISTINCT ON (c.id) c.id AS who ${JOINED} ORDER BY c.id, o.total DESC`,
  `SELECT c.id ${JOINED} QUALIFY rank() OVER (PARTITION BY c.id ORDER BY o.total DESC) = 1`,
  "SELECT NOT vip, city NOT LIKE 'O%' FROM c",
  'SELECT id FROM c WHERE NOT coalesce(vip, FALSE) AND vip = FALSE',
  'SELECT id FROM c WHERE NOT vip OR vip IS NULL',
  'SELECT id FROM c WHERE NOT (vip IS NOT NULL AND vip)',
  "SELECT id FROM c WHERE NOT (city NOT LIKE 'O%') AND NOT NOT vip",
  "SELECT id FROM c WHERE city LIKE 'O%' AND city NOT LIKE '%m'",
  'SELECT CASE WHEN vip THEN 1 WHEN NOT vip THEN 2 ELSE 3 END FROM c',
  'SELECT name || $1 FROM c WHERE id <> $2 AND NOT $3 AND name NOT LIKE $1 AND id NOT IN ($2, 1)',
  'SELECT id FROM c WHERE id <> ALL ($1) AND id NOT IN (SELECT unnest($1::int[]))',
  'SELECT id FROM c WHERE id NOT IN (sqlc.slice(ids))',
  'WITH p AS (SELECT :n::int AS n) SELECT sum(total + n) FROM o, p WHERE n <> 0',
  `SELECT c.id ${JOINED} WHERE $1::int IS NULL OR o.total > $1`,
  'SELECT name || frob(id) FROM c WHERE frob(id) <> 1 AND NOT frob(id) ORDER BY frob(id) DESC LIMIT 1',
  'SELECT id FROM c WHERE id NOT IN (SELECT n FROM frobs(1) AS f (n))',
  'SELECT id FROM c GROUP BY id HAVING frob_agg(name) <> 1',
  'SELECT a FROM (SELECT unnest($1::int[]) AS a, unnest($2::int[]) AS b) t WHERE a > 0 AND b <> 1',
  'WITH t AS (SELECT total + tip AS paid FROM o) SELECT sum(paid) FROM t WHERE paid IS NOT NULL',
  'WITH t AS (SELECT total, total + tip AS paid FROM o) SELECT sum(coalesce(paid, total)) FROM t',
])('stays quiet for %s', (query) => {
  expect(warningsOf(query)).toEqual([]);
});

test('under NOT, one comparison does not excuse the other', () => {
  expect(warningsOf('SELECT id FROM o WHERE NOT (tip > 1 AND tip < 9)')).toHaveLength(2);
});

test.each([
  '$1 <> city',
  'frob(id) <> city',
  "city NOT SIMILAR TO 'O%'",
  'city NOT IN (sqlc.slice(cities))',
])('blames the column and not what stands beside it: %s', (condition) => {
  const [{ message }] = warningsOf(`SELECT id FROM c WHERE ${condition}`);
  expect(message).toMatch(/^c.city may be NULL/);
});

test('names the view that holds the join', () => {
  const [{ message }] = warningsOf('SELECT id FROM v WHERE cost < 5');
  expect(message).toContain('the left join in view v pads rows that have no match in o');
});

test('the surest come first, and repeats together', () => {
  const warnings = warningsOf(
    "SELECT name || city FROM c WHERE city <> 'a' OR vip = NULL OR vip <> TRUE",
  );
  expect(groupRepeats(warnings).map((group) => group.map(({ code }) => code))).toEqual([
    ['null-comparison'],
    ['not-equal', 'not-equal'],
    ['null-concatenation'],
  ]);
});

test('a trap that rests on a drafted column is conditional, and comes last', () => {
  const { warnings } = openDatabase(
    `CREATE TABLE known (a TEXT);\n${ASSUMED_COMMENT}\nCREATE TABLE "Guess" (b TEXT, c TEXT);`,
  ).analyze(`SELECT c || a FROM known, "Guess" WHERE b <> 'x'`);
  expect(warnings.map(({ assumed }) => assumed)).toEqual([undefined, true]);
  expect(warnings[0].message).toMatch(/^known.a may be NULL/);
  expect(warnings[1].message).toContain('only if Guess.b can be NULL');
});

test.each([
  [ASSUMED_COMMENT, true],
  ['', undefined],
])('a padded count is conditional only where the keys are drafted: %j', (comment, assumed) => {
  const [warning] = openDatabase(
    `CREATE TABLE sales (code TEXT, day DATE);\n${comment}\nCREATE TABLE shops (code TEXT);`,
  ).analyze(
    'SELECT day, count(*) FROM sales s LEFT JOIN shops h ON h.code = s.code GROUP BY day',
  ).warnings;
  expect([warning.code, warning.assumed]).toEqual(['padded-count', assumed]);
  expect(warning.message.includes('only if a row can have several matches')).toBe(assumed === true);
});
