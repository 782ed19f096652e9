-- IN is TRUE on a match, else UNKNOWN if a NULL might have matched, else FALSE.
SELECT id, a IN (SELECT a FROM u), a NOT IN (SELECT a FROM u) FROM t;
SELECT id, a IN (SELECT a FROM e), a NOT IN (SELECT a FROM e) FROM t;
SELECT id FROM t WHERE a NOT IN (SELECT a FROM u WHERE a IS NOT NULL);
SELECT id, a IN (SELECT u.a FROM u WHERE u.s = t.s) FROM t;
SELECT NULL IN (SELECT 1), NULL IN (SELECT a FROM e), '1' IN (SELECT a FROM t), 'x' IN (SELECT 'x');
SELECT k, n IN (SELECT a FROM t WHERE a > 0), x IN (SELECT x FROM m) FROM m;
SELECT id FROM t WHERE a IN ((SELECT a FROM u) UNION (SELECT 2));
SELECT id FROM t WHERE a IN ((SELECT 1), (SELECT 2));
SELECT id FROM t WHERE a IN (((SELECT a FROM u)));
SELECT id FROM t WHERE a IN (VALUES (1), (NULL));

-- ANY and ALL.
SELECT id, a > ANY (SELECT a FROM u), a < ALL (SELECT a FROM u), a <> SOME (SELECT a FROM u) FROM t;
SELECT id, a > ANY (SELECT a FROM e), a = ALL (SELECT a FROM e) FROM t;
SELECT id, a = ALL (SELECT u.a FROM u WHERE u.s = t.s) FROM t;
SELECT id, a = ANY (ARRAY[2, NULL]), a <> ALL (ARRAY[2, 3]) FROM t;

-- Row values.
SELECT id, (a, s) IN (SELECT a, s FROM u), (a, s) NOT IN (SELECT a, s FROM u WHERE c > 0) FROM t;
SELECT id, (a, b) < ANY (SELECT a, c FROM u), (a, b) <> ALL (SELECT a, c FROM u WHERE a > 1) FROM t;
SELECT id, (a, b) = (1, 10), (a, b) <> (2, 10), (a, b) <= (1, 20), ROW(a, b) > ROW(1, NULL) FROM t;
SELECT id, (a, b) IS NULL, (a, b) IS NOT NULL, (a, b) IS DISTINCT FROM (1, NULL) FROM t;
SELECT id, (a, b) IN ((1, 10), (2, NULL)), (a, b) BETWEEN (1, 5) AND (2, 5) FROM t;
SELECT id, (a, b) = (SELECT 1, 10), (a, b) = (SELECT a, b FROM e) FROM t;
SELECT (count(*), 1) = (SELECT 5, 1) FROM t;
SELECT id, (row_number() OVER (ORDER BY id), 1) = (SELECT 2, 1) FROM t;

-- EXISTS is never UNKNOWN, and does not compute its select list.
SELECT id, EXISTS (SELECT * FROM u WHERE u.a = t.a), NOT EXISTS (SELECT FROM e) FROM t;
SELECT EXISTS (SELECT max(a) FROM e), EXISTS (SELECT 1 FROM t LIMIT 0), EXISTS (SELECT 1 FROM t OFFSET 5);
SELECT EXISTS (SELECT 1 / (a - a) FROM t);

-- A scalar subquery is NULL without a row, and fails on a second one.
SELECT id, (SELECT count(*) FROM u WHERE u.a = t.a), (SELECT sum(c) FROM u WHERE u.a = t.a) FROM t;
SELECT id, (SELECT count(*) FROM u WHERE u.a = t.a HAVING count(*) = 0) FROM t;
SELECT id, (SELECT count(*) FROM u WHERE u.a = t.a GROUP BY u.a) FROM t;
SELECT (SELECT a FROM e), (SELECT b AS named FROM t WHERE id = 1), (SELECT * FROM (VALUES (1)) q (z));
SELECT (SELECT c FROM u WHERE u.a = t.a) FROM t;
--> error
SELECT id, CASE WHEN a <> 1 THEN (SELECT c FROM u WHERE u.a = t.a) END FROM t;
SELECT (SELECT a FROM t) FROM e;

-- Correlation from any clause, and through several levels.
SELECT id FROM t ORDER BY (SELECT count(*) FROM u WHERE u.a = t.a), id DESC;
SELECT a FROM t GROUP BY a HAVING count(*) >= (SELECT count(*) FROM u WHERE u.a = t.a);
SELECT (SELECT max(c) FROM u WHERE u.a = t.a) AS top, count(*) FROM t GROUP BY 1;
SELECT (SELECT max(c) FROM u WHERE u.a = t.a), count(*) FROM t GROUP BY (SELECT max(c) FROM u WHERE u.a = t.a);
SELECT DISTINCT (SELECT max(c) FROM u WHERE u.a = t.a) FROM t ORDER BY (SELECT max(c) FROM u WHERE u.a = t.a);
SELECT t.id, u.c FROM t LEFT JOIN u ON u.a = t.a AND EXISTS (SELECT 1 FROM edges WHERE src = u.a AND dst > t.id);
SELECT id, (SELECT (SELECT (SELECT t.a + u.a)) FROM u WHERE c = 300) FROM t;
SELECT id, (SELECT count(*) FROM (SELECT 1 FROM u LIMIT t.a) q) FROM t;
SELECT sum((SELECT count(*) FROM u WHERE u.a = t.a)) FROM t;
SELECT id, sum(id) OVER (PARTITION BY (SELECT min(c) FROM u WHERE u.a = t.a)) FROM t;
SELECT id FROM t WHERE a IN (SELECT b FROM u);

-- An aggregate of outer columns belongs to the outer query.
SELECT (SELECT max(t.a)) FROM t;
SELECT (SELECT max(t.a) + count(*) FROM u) FROM t;
SELECT id, (SELECT max(t.a + u.a) FROM u) FROM t;
SELECT a FROM t GROUP BY a HAVING EXISTS (SELECT 1 FROM u WHERE u.c > sum(t.b) * 10);
SELECT (SELECT count(*) FILTER (WHERE t.a = 1) FROM u LIMIT 1) FROM t;
