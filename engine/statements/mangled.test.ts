import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseQuery } from '../sql/parse.ts';
import { faultOf, mangled } from '../testing/mangle.ts';
import { runSetup } from './setup.ts';

const QUERIES = [
  "WITH RECURSIVE r (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM r) SELECT DISTINCT ON (n) CASE WHEN n NOT IN (1, NULL) THEN E'a\\n' END x FROM r ORDER BY 1 DESC NULLS LAST LIMIT 1, 2",
  'SELECT TOP 3 sum(a) FILTER (WHERE b) OVER (PARTITION BY c ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), t.* EXCEPT (a) FROM [t] WITH (NOLOCK) LEFT JOIN (u CROSS APPLY f(1) v) USING (a) GROUP BY ROLLUP (a, (b, c))',
  "SELECT trim(BOTH 'x' FROM `s`), INTERVAL 1 DAY, 0x1F::numeric(5, 2), $q$a$q$ /* c */ FROM ((SELECT 1) EXCEPT TABLE t) q WHERE a <=> ANY (ARRAY[1]) # note",
];

const PARENT =
  "CREATE TABLE p (a int PRIMARY KEY, b text DEFAULT 'x' CHECK (b <> '')); INSERT INTO p VALUES (1, 'a'), (2, DEFAULT);";

const SCRIPTS = [
  `${PARENT} CREATE TABLE c (id serial, a int REFERENCES p ON UPDATE CASCADE ON DELETE SET NULL); INSERT INTO c (a) SELECT a FROM p; UPDATE p SET a = a + 5; DELETE FROM p WHERE a = 6`,
  `${PARENT} BEGIN; ALTER TABLE p ADD c date, ADD UNIQUE (b); REPLACE INTO p VALUES (1, 'b', DATE '2024-01-01'); ROLLBACK; CREATE VIEW v (n) AS TABLE p; DROP TABLE p CASCADE`,
  'CREATE TABLE t (a, b numeric(4, 1), KEY k (a)) ENGINE=InnoDB; COPY t FROM stdin;\n1\t\\N\n\\.\nSET foreign_key_checks = 0; CREATE TABLE u (LIKE t); CREATE UNIQUE INDEX i ON u (a); TRUNCATE t',
];

test.each([
  { name: 'query', samples: QUERIES, read: (text: string): unknown => parseQuery(text, []) },
  { name: 'setup', samples: SCRIPTS, read: (text: string): unknown => runSetup(text) },
])('a mangled $name is read, or gives an SqlError that points into it', ({ samples, read }) => {
  for (const sample of samples) expect(read(sample)).toBeDefined();
  const property = fc.property(mangled(samples, [...QUERIES, ...SCRIPTS]), (text) => {
    expect(faultOf(read, text)).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 4000 });
});
