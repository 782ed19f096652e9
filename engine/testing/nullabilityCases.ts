/** Columns that an expert knows are never NULL, and near misses that the rows here make NULL. */

export const NULLABILITY_SETUP = `
CREATE TABLE g (id int PRIMARY KEY, label text NOT NULL);
CREATE TABLE p (id int PRIMARY KEY, name text NOT NULL, x int, y int, gid int NOT NULL REFERENCES g);
CREATE TABLE c (id int PRIMARY KEY, pid int NOT NULL REFERENCES p, v int, w int NOT NULL,
  other int REFERENCES p, wide bigint NOT NULL REFERENCES p);
CREATE TABLE k (a int CHECK (a IS NOT NULL), b int, c int, d int CHECK (d > 0),
  e int CHECK (coalesce(e, 0) > 0), CHECK (b IS NOT NULL OR c IS NOT NULL));
CREATE TABLE o (state text NOT NULL CHECK (state IN ('new', 'sent', 'lost')), sent date, why text,
  card int, bank int, lat int, lon int, mood text, paid boolean NOT NULL, total int,
  CHECK (state <> 'sent' OR sent IS NOT NULL),
  CHECK (CASE WHEN state = 'lost' THEN why IS NOT NULL ELSE TRUE END),
  CHECK (num_nonnulls(card, bank) = 1),
  CHECK ((lat IS NULL) = (lon IS NULL)),
  CHECK (mood = 'calm' OR why IS NOT NULL),
  CHECK (NOT paid OR total IS NOT NULL));
CREATE TABLE pair (a int, b int, n int NOT NULL, PRIMARY KEY (a, b));
CREATE TABLE loose (a int, b int, FOREIGN KEY (a, b) REFERENCES pair);
CREATE TABLE tight (a int, b int, FOREIGN KEY (a, b) REFERENCES pair MATCH FULL);
CREATE TYPE size AS ENUM ('small', 'big');
CREATE DOMAIN present AS int CHECK (VALUE IS NOT NULL);
CREATE TABLE d (size size NOT NULL, code varchar(9) NOT NULL, m int, n int, e present, items int[],
  doc jsonb, CHECK (size <> 'big'::public.size OR m IS NOT NULL),
  CHECK ((code)::text = ANY ((ARRAY['u'::character varying, 'v'::character varying])::text[])),
  CHECK ((code)::text <> 'u'::text OR n IS NOT NULL));
INSERT INTO d VALUES ('big', 'u', 1, 1, 1, '{1,NULL}', '{"k": 1}'),
  ('small', 'v', NULL, NULL, 1, '{}', '{"k": null}');
CREATE TABLE bare (n int NOT NULL);
CREATE VIEW pc AS SELECT p.id, p.x, c.id AS cid, c.v, c.w FROM p LEFT JOIN c ON c.pid = p.id;
INSERT INTO g VALUES (1, 'one');
INSERT INTO p VALUES (1, 'a', 1, NULL, 1), (2, 'b', NULL, 2, 1), (3, 'c', NULL, NULL, 1),
  (4, 'd', 0, 0, 1), (5, 'e', 1, 2, 1), (6, 'f', 1, 1, 1);
INSERT INTO c VALUES (1, 1, 1, 1, 2, 1), (2, 1, NULL, 2, NULL, 1), (3, 2, NULL, 0, NULL, 2),
  (8, 5, 1, 1, 1, 5), (9, 5, 2, 1, 1, 5);
INSERT INTO k VALUES (1, NULL, 1, NULL, 1), (1, 1, NULL, 1, 1);
INSERT INTO o VALUES ('new', NULL, NULL, 1, NULL, NULL, NULL, NULL, FALSE, NULL),
  ('sent', '2024-01-01', NULL, NULL, 1, 1, 1, 'calm', TRUE, 1),
  ('lost', NULL, 'rain', 1, NULL, NULL, NULL, 'sad', FALSE, NULL);
INSERT INTO pair VALUES (1, 1, 1);
INSERT INTO loose VALUES (1, 1), (7, NULL);
INSERT INTO tight VALUES (1, 1), (NULL, NULL);
`;

const P_LEFT_C = 'FROM p LEFT JOIN c ON c.pid = p.id';
const C_LEFT_P = 'FROM c LEFT JOIN p ON p.id = c.pid';

/** Each query's first column is the one in question. */
export const NULLABILITY_CASES: Record<string, Record<'never' | 'nullable', string[]>> = {
  checks: {
    never: [
      'SELECT a FROM k',
      'SELECT e FROM k',
      'SELECT coalesce(b, c) FROM k',
      'SELECT greatest(b, c) FROM k',
      'SELECT b FROM k WHERE c IS NULL',
      'SELECT CASE WHEN b IS NULL THEN c ELSE b END FROM k',
      'SELECT max(coalesce(b, c)) FROM k GROUP BY a',
      "SELECT sent FROM o WHERE state = 'sent'",
      "SELECT sent FROM o WHERE state NOT IN ('new', 'lost')",
      "SELECT why FROM o WHERE state = 'lost'",
      "SELECT coalesce(why, sent::text) FROM o WHERE state <> 'new'",
      "SELECT CASE state WHEN 'new' THEN 1 WHEN 'sent' THEN 2 WHEN 'lost' THEN 3 END FROM o",
      'SELECT coalesce(card, bank) FROM o',
      'SELECT lon FROM o WHERE lat > 0',
      "SELECT why FROM o WHERE mood = 'sad'",
      'SELECT total FROM o WHERE paid',
      'SELECT b FROM tight WHERE a = 1',
      'SELECT k.a FROM p LEFT JOIN k ON k.b = p.x WHERE k.d > 0',
    ],
    nullable: [
      'SELECT b FROM k',
      'SELECT d FROM k',
      'SELECT b FROM k WHERE c IS NOT NULL',
      "SELECT sent FROM o WHERE state <> 'new'",
      "SELECT CASE state WHEN 'new' THEN 1 WHEN 'sent' THEN 2 END FROM o",
      "SELECT why FROM o WHERE mood IS DISTINCT FROM 'calm'",
      'SELECT total FROM o WHERE NOT paid',
      'SELECT b FROM loose WHERE a > 0',
      'SELECT k.a FROM p LEFT JOIN k ON k.b = p.x',
      'SELECT coalesce(k.b, k.c) FROM p LEFT JOIN k ON k.b = p.x',
      'SELECT coalesce(k.b, m.c) FROM k, k m',
    ],
  },
  types: {
    never: [
      "SELECT m FROM d WHERE size = 'big'",
      "SELECT m FROM d WHERE size > 'small'",
      "SELECT CASE size WHEN 'small' THEN 1 WHEN 'big' THEN 2 END FROM d",
      "SELECT n FROM d WHERE code = 'u'",
      "SELECT CASE code WHEN 'u' THEN 1 WHEN 'v' THEN 2 END FROM d",
      'SELECT e FROM d',
      'SELECT m FROM d WHERE m = ANY (items)',
      "SELECT doc -> 'k' FROM d WHERE doc -> 'k' IS NOT NULL",
      'SELECT items FROM d WHERE items[1] > 0',
      'SELECT array_agg(m) FROM d GROUP BY size',
      'SELECT max_by(code, e) FROM d GROUP BY size',
    ],
    nullable: [
      "SELECT m FROM d WHERE size >= 'small'",
      "SELECT CASE size WHEN 'small' THEN 1 END FROM d",
      "SELECT n FROM d WHERE code::char(1) = 'v'",
      'SELECT m FROM d WHERE m <> ALL (items)',
      "SELECT doc ->> 'k' FROM d WHERE doc -> 'k' IS NOT NULL",
      'SELECT items[2] FROM d WHERE items[1] > 0',
      'SELECT max_by(code, m) FROM d GROUP BY size',
    ],
  },
  'foreign keys': {
    never: [
      `SELECT p.name ${C_LEFT_P}`,
      'SELECT p.name FROM p RIGHT JOIN c ON p.id = c.pid',
      'SELECT p.name FROM c FULL JOIN p ON p.id = c.pid',
      'SELECT p.name FROM c LEFT JOIN p ON p.id = c.wide',
      `SELECT g.label ${C_LEFT_P} LEFT JOIN g ON g.id = p.gid`,
      'SELECT p.name FROM c LEFT JOIN p ON p.id = c.other WHERE c.other > 0',
      'SELECT q.name FROM c LEFT JOIN (SELECT id AS key, name FROM p) q ON q.key = c.pid',
      'SELECT p.name FROM (SELECT pid, count(*) FROM c GROUP BY pid) s LEFT JOIN p ON p.id = s.pid',
      'SELECT (SELECT name FROM p WHERE p.id = c.pid) FROM c',
      'SELECT (SELECT max(w) FROM c peer WHERE peer.pid = c.pid) FROM c',
      'SELECT pair.n FROM loose LEFT JOIN pair USING (a, b) WHERE loose.a > 0 AND loose.b > 0',
      'SELECT s.n FROM p LEFT JOIN LATERAL (SELECT count(*) AS n FROM c WHERE pid = p.id) s ON TRUE',
    ],
    nullable: [
      `SELECT p.name ${C_LEFT_P} AND p.x > 0`,
      `SELECT p.name ${C_LEFT_P} AND c.w > 0`,
      `SELECT p.x ${C_LEFT_P}`,
      `SELECT c.w ${P_LEFT_C}`,
      'SELECT c.w FROM c FULL JOIN p ON p.id = c.pid',
      'SELECT p.name FROM c LEFT JOIN p ON p.id = c.other',
      'SELECT p.name FROM c LEFT JOIN p ON p.id = c.w',
      'SELECT p.name FROM c LEFT JOIN p ON p.x = c.pid',
      'SELECT p.name FROM c LEFT JOIN p ON p.id = c.pid + 9',
      'SELECT q.name FROM c LEFT JOIN (SELECT * FROM p WHERE x > 0) q ON q.id = c.pid',
      'SELECT q.name FROM c LEFT JOIN (SELECT * FROM p ORDER BY id LIMIT 1) q ON q.id = c.pid',
      'SELECT q.name FROM c LEFT JOIN (SELECT DISTINCT ON (gid) * FROM p) q ON q.id = c.pid',
      `SELECT q.name ${P_LEFT_C} LEFT JOIN p q ON q.id = c.pid`,
      'SELECT p.name FROM (SELECT pid FROM c GROUP BY ROLLUP (pid)) s LEFT JOIN p ON p.id = s.pid',
      'SELECT p.name FROM (SELECT pid FROM c UNION SELECT 77) s LEFT JOIN p ON p.id = s.pid',
      'SELECT (SELECT name FROM p WHERE p.id = c.other) FROM c',
      'SELECT (SELECT name FROM p WHERE p.id = c.pid OFFSET 1) FROM c',
      'SELECT pair.n FROM loose LEFT JOIN pair ON pair.a = loose.a WHERE loose.a > 0',
    ],
  },
  filters: {
    never: [
      'SELECT coalesce(x, y) FROM p WHERE coalesce(x, y) IS NOT NULL',
      'SELECT coalesce(x, y) FROM p WHERE x > 0 OR y > 0',
      'SELECT x FROM p WHERE x > 0 OR x < 0',
      'SELECT x FROM p WHERE coalesce(x, 0) > 0',
      'SELECT x FROM p WHERE coalesce(x, 0) + 1 IN (2, 3)',
      "SELECT why FROM o WHERE coalesce(why, '') LIKE 'r%'",
      'SELECT x FROM p WHERE CASE WHEN x IS NULL THEN 0 ELSE 1 END = 1',
      'SELECT x FROM p WHERE x IS NOT DISTINCT FROM id',
      'SELECT y FROM p WHERE x IS NOT DISTINCT FROM y AND x > 0',
      'SELECT nullif(x, 0) FROM p WHERE x > 0',
      'SELECT nullif(x, y) FROM p WHERE y <> x',
      "SELECT substring(name FROM 'a') FROM p WHERE substring(name FROM 'a') = 'a'",
      'SELECT b FROM (SELECT x AS a, x AS b FROM p) z WHERE a > 0',
      'SELECT x FROM (SELECT x, x + y AS s FROM p) z WHERE s > 0',
      'SELECT s FROM (SELECT x, x + 1 AS s FROM p) z WHERE x > 0',
      'WITH z AS (SELECT x, x IS NULL AS lacks FROM p) SELECT x FROM z WHERE NOT lacks',
      'SELECT x FROM p WHERE EXISTS (SELECT 1 FROM c WHERE c.v = p.x)',
      'SELECT x FROM p WHERE x IN (SELECT v FROM c)',
      'SELECT x FROM p WHERE id IN (SELECT pid FROM c WHERE c.v = p.x)',
      'SELECT x FROM p WHERE (SELECT count(*) FROM c WHERE c.v = p.x) > 0',
      'SELECT x FROM p WHERE (SELECT max(w) FROM c WHERE c.v = p.x) > 0',
      'SELECT x FROM p, LATERAL (SELECT 1 FROM c WHERE c.v = p.x) s',
    ],
    nullable: [
      'SELECT x FROM p WHERE coalesce(x, 1) > 0',
      'SELECT x FROM p WHERE x > 0 OR y > 0',
      'SELECT x FROM p WHERE x IS NOT DISTINCT FROM y',
      'SELECT nullif(x, 0) FROM p WHERE x >= 0',
      'SELECT x FROM p WHERE NOT EXISTS (SELECT 1 FROM c WHERE c.v = p.x)',
      'SELECT x FROM p WHERE EXISTS (SELECT count(*) FROM c WHERE c.v = p.x)',
      'SELECT x FROM p WHERE x NOT IN (SELECT w FROM c WHERE w > 9)',
      'SELECT x FROM p WHERE (SELECT count(*) FROM c WHERE c.v = p.x) >= 0',
      'SELECT x FROM p LEFT JOIN LATERAL (SELECT 1 FROM c WHERE c.v = p.x) s ON TRUE',
      'SELECT x FROM p LEFT JOIN c ON c.v = p.x',
    ],
  },
  expressions: {
    never: [
      'SELECT x IS NULL OR x > 0 FROM p',
      'SELECT x IS NOT NULL AND x > 0 FROM p',
      'SELECT x > 0 OR TRUE FROM p',
      'SELECT CASE WHEN x + y > 0 THEN x * y ELSE 0 END FROM p',
      'SELECT CASE WHEN x IS NULL OR y IS NULL THEN 0 ELSE x + y END FROM p',
      'SELECT CASE WHEN x IS NULL AND y IS NULL THEN 0 ELSE coalesce(x, y) END FROM p',
      'SELECT CASE WHEN x IS NULL THEN 0 WHEN x IS NOT NULL THEN 1 END FROM p',
      'SELECT CASE WHEN id > 1 THEN 0 WHEN id <= 1 THEN 1 END FROM p',
      'SELECT CASE WHEN id > gid THEN 0 WHEN id = gid THEN 1 WHEN gid > id THEN 2 END FROM p',
      'SELECT CASE WHEN id = 0 THEN 0 ELSE 1 / nullif(id, 0) END FROM p',
      'SELECT CASE WHEN x IN (SELECT v FROM c) THEN x ELSE 0 END FROM p',
      'SELECT coalesce(a, b) FROM (VALUES (1, NULL), (NULL, 2)) z (a, b)',
    ],
    nullable: [
      'SELECT x IS NULL OR y > 0 FROM p',
      'SELECT x > 0 OR NOT x > 0 FROM p',
      'SELECT CASE WHEN x > 0 THEN 0 ELSE x END FROM p',
      'SELECT CASE WHEN x > 1 THEN 0 WHEN x <= 1 THEN 1 END FROM p',
      'SELECT CASE WHEN id > 1 THEN 0 WHEN id < 1 THEN 1 END FROM p',
      'SELECT CASE WHEN x IS NULL AND y IS NULL THEN 0 ELSE x + y END FROM p',
    ],
  },
  padding: {
    never: [
      `SELECT c.w ${P_LEFT_C} WHERE c.v > 0`,
      `SELECT CASE WHEN c.id IS NULL THEN 0 ELSE c.w END ${P_LEFT_C}`,
      `SELECT c.w ${P_LEFT_C} JOIN k ON k.b = c.v`,
      'SELECT p.x FROM p LEFT JOIN c ON c.v = p.x WHERE c.id IS NOT NULL',
      'SELECT w FROM pc WHERE cid IS NOT NULL',
      'SELECT id FROM p FULL JOIN c USING (id)',
      'SELECT id FROM p FULL JOIN c USING (id) FULL JOIN g USING (id)',
      'SELECT coalesce(p.name, c.w::text) FROM p FULL JOIN c ON c.v = p.x',
      'SELECT c.w FROM p FULL JOIN c ON c.v = p.x WHERE p.id IS NULL',
      `SELECT c.w ${P_LEFT_C} LEFT JOIN k ON k.b = c.v WHERE k.a > 0`,
    ],
    nullable: [
      `SELECT c.v ${P_LEFT_C} WHERE c.w > 0`,
      `SELECT c.w ${P_LEFT_C} WHERE c.v > 0 OR p.id > 0`,
      `SELECT CASE WHEN c.id IS NULL THEN 0 ELSE c.v END ${P_LEFT_C}`,
      `SELECT c.w ${P_LEFT_C} LEFT JOIN k ON k.b = p.y + 1 WHERE k.a > 0`,
      'SELECT x FROM p FULL JOIN (SELECT v AS x FROM c) z USING (x)',
      'SELECT z.one FROM p LEFT JOIN (SELECT 1 AS one, pid FROM c) z ON z.pid = p.id',
    ],
  },
  groups: {
    never: [
      'SELECT sum(v) FROM c GROUP BY pid HAVING count(v) > 0',
      'SELECT avg(v) FROM c GROUP BY pid HAVING count(DISTINCT v) >= 1',
      'SELECT min(v) FROM c GROUP BY pid HAVING max(v) > 0',
      'SELECT sum(w) FROM c HAVING count(*) > 0',
      'SELECT sum(v) FROM c GROUP BY pid HAVING count(v) = count(*)',
      'SELECT w - (SELECT avg(w) FROM c) FROM c',
      'SELECT (SELECT w FROM c ORDER BY id LIMIT 1) FROM c',
      'SELECT CASE WHEN count(*) = 0 THEN 0 ELSE max(w) END FROM c',
      'SELECT CASE WHEN count(v) <> 0 THEN sum(v) / count(v) ELSE 0 END FROM c',
      'SELECT sum(w) / nullif(count(*), 0) FROM c GROUP BY pid',
      'SELECT stddev(w) FROM c GROUP BY pid HAVING count(*) > 1',
      'SELECT sum(w) FILTER (WHERE v > 0) FROM c HAVING count(*) FILTER (WHERE v > 0) > 0',
      `SELECT sum(c.w) ${P_LEFT_C} GROUP BY p.id HAVING count(c.id) > 0`,
      'SELECT v FROM c GROUP BY v HAVING count(v) > 0',
      'SELECT sum(v) FROM c GROUP BY v HAVING v > 0',
      'SELECT s FROM (SELECT sum(v) AS s, count(v) AS n FROM c GROUP BY pid) z WHERE n > 0',
      'SELECT CASE WHEN grouping(pid) = 1 THEN -1 ELSE pid END FROM c GROUP BY ROLLUP (pid)',
      'SELECT w FROM c GROUP BY CUBE (pid, w) HAVING grouping(pid, w) IN (0, 2)',
      'SELECT pid FROM c GROUP BY ROLLUP (pid, w) HAVING w IS NOT NULL',
      'SELECT coalesce(pid, w) FROM c GROUP BY GROUPING SETS ((pid), (w))',
      'SELECT sum(w) FROM c GROUP BY ROLLUP (pid) HAVING grouping(pid) = 0',
    ],
    nullable: [
      'SELECT sum(v) FROM c GROUP BY pid HAVING count(*) > 0',
      'SELECT sum(v) FROM c GROUP BY pid HAVING count(v) >= 0',
      'SELECT sum(y) FROM p GROUP BY id HAVING count(x) > 0',
      'SELECT sum(v) FROM c GROUP BY pid HAVING count(v) <= count(*)',
      'SELECT (SELECT max(n) FROM bare) FROM c',
      'SELECT (SELECT max(n) FROM bare) FROM c LEFT JOIN bare ON TRUE',
      'SELECT (SELECT max(w) FROM c WHERE w > 9) FROM c',
      'SELECT stddev(w) FROM c GROUP BY pid HAVING count(*) > 0',
      'SELECT stddev(DISTINCT w) FROM c GROUP BY pid HAVING count(*) > 1',
      'SELECT sum(w) FILTER (WHERE w > 1) FROM c GROUP BY pid HAVING count(v) > 0',
      'SELECT sum(x + y) FROM p WHERE id < 3 HAVING count(x) > 0 AND count(y) > 0',
      `SELECT sum(c.w) ${P_LEFT_C} GROUP BY p.id HAVING count(*) > 0`,
      'SELECT v FROM c GROUP BY ROLLUP (v) HAVING count(v) > 0',
      'SELECT CASE WHEN grouping(v) = 1 THEN -1 ELSE v END FROM c GROUP BY ROLLUP (v)',
      'SELECT w FROM c GROUP BY CUBE (pid, w) HAVING grouping(pid, w) IN (0, 1)',
      'SELECT pid FROM c GROUP BY CUBE (pid, w) HAVING w IS NOT NULL',
    ],
  },
  windows: {
    never: [
      'SELECT m FROM (SELECT v, max(v) OVER (PARTITION BY pid) AS m FROM c) z WHERE v > 0',
      'SELECT sum(v) OVER w FROM c WINDOW w AS (PARTITION BY pid) QUALIFY count(v) OVER w > 0',
      'SELECT lag(w) OVER (ORDER BY id) AS l FROM c QUALIFY l > 0',
      'SELECT coalesce(b, c) FROM (SELECT b, c, rank() OVER (ORDER BY a) AS r FROM k) z WHERE r = 1',
    ],
    nullable: [
      'SELECT l FROM (SELECT v, lag(v, 1, 0) OVER (ORDER BY id) AS l FROM c) z WHERE v > 0',
      'SELECT l FROM (SELECT v, first_value(v) OVER (ORDER BY v DESC) AS l FROM c) z WHERE v > 0',
      `SELECT m FROM (SELECT v, max(v) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 PRECEDING) AS m
       FROM c) z WHERE v > 0`,
      `SELECT min(id) OVER (ORDER BY DATE '2023-03-01' + 0 * id RANGE INTERVAL '1 mon -30 days' PRECEDING) FROM c`,
      'SELECT v FROM c QUALIFY count(v) OVER (PARTITION BY pid) > 0',
      'SELECT sum(v) OVER (PARTITION BY pid) FROM c QUALIFY count(v) OVER () > 0',
    ],
  },
  'set operations': {
    never: [
      'SELECT coalesce(a, b) FROM (SELECT id AS a, NULL AS b FROM p UNION SELECT NULL, w FROM c) z',
      "SELECT a FROM (SELECT 'p' AS tag, id AS a FROM p UNION ALL SELECT 'c', v FROM c) z WHERE tag = 'p'",
      'SELECT coalesce(b, c) FROM (SELECT b, c FROM k EXCEPT SELECT x, x FROM p) z',
      'SELECT coalesce(x, y) FROM (SELECT x, y FROM p INTERSECT SELECT b, c FROM k) z',
    ],
    nullable: [
      "SELECT a FROM (SELECT 'p' AS tag, id AS a FROM p UNION ALL SELECT 'c', v FROM c) z WHERE tag = 'c'",
      'SELECT coalesce(b, c) FROM (SELECT b, c FROM k UNION SELECT x, y FROM p) z',
      'SELECT coalesce(x, y) FROM (SELECT x, y FROM p EXCEPT SELECT b, c FROM k) z',
    ],
  },
};
