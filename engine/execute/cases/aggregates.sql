-- Aggregates skip NULLs. Over no rows only COUNT is not NULL.
SELECT count(*), count(a), sum(a), avg(a), min(s), max(s), count(NULL) FROM t;
SELECT count(*), count(a), sum(a), avg(a), min(a), bool_and(a > 0), string_agg('x', ',') FROM e;
SELECT a, count(*) FROM e GROUP BY a;
SELECT sum(c), avg(c), sum(n), avg(n), sum(x), max(x), min(d), max(ts), every(f), bool_or(f) FROM u, m;
SELECT sum(2147483647), sum(9223372036854775807) FROM t;
SELECT stddev(b), variance(b), stddev_pop(b), var_pop(b), var_samp(b::float8) FROM t GROUP BY a;

-- DISTINCT, FILTER and ORDER BY.
SELECT count(DISTINCT a), sum(DISTINCT b), avg(DISTINCT b), count(ALL a) FROM t;
SELECT count(DISTINCT w) FROM (VALUES (1.0), (1.00), (2)) q (w);
SELECT count(DISTINCT (a, b)), count((a, b)) FROM t;
SELECT a, count(*) FILTER (WHERE b > 10), sum(b) FILTER (WHERE NULL) FROM t GROUP BY a;
SELECT sum(10 / (a - 1)) FILTER (WHERE a <> 1) FROM t;
SELECT string_agg(s, '-' ORDER BY b DESC, id), string_agg(DISTINCT s, ',' ORDER BY s DESC) FROM t;
SELECT string_agg(DISTINCT w, ',') FROM (VALUES ('b'), ('a'), ('b'), ('c')) q (w);
SELECT string_agg(id::text, s ORDER BY id) FROM t;
SELECT string_agg(s, ',' ORDER BY 1) FROM (VALUES ('a'), ('a')) q (s);

-- GROUP BY and HAVING.
SELECT a, b, count(*) FROM t GROUP BY a, b;
SELECT a + 1, (a + 1) * 2, count(*) FROM t GROUP BY a + 1;
SELECT a + 1 AS z, count(*) FROM t GROUP BY z;
SELECT count(*) AS a FROM t GROUP BY a;
SELECT a IS NULL, 'k', count(*) FROM t GROUP BY 1, 2;
SELECT t.*, count(c) FROM t LEFT JOIN u USING (a) GROUP BY t.id;
SELECT NOT (a > 1 OR b > 1) FROM t GROUP BY a > 1 OR b > 1;
SELECT a BETWEEN 1 AND 2, count(*) FROM t GROUP BY a BETWEEN 1 AND 2;
SELECT a::bigint + count(*) FROM t GROUP BY a::bigint;
SELECT 1 FROM t HAVING TRUE;
SELECT 1 FROM e HAVING count(*) = 0;
SELECT 1 FROM e GROUP BY ();
SELECT a FROM t GROUP BY a HAVING sum(b) > 10 OR a IS NULL;
SELECT count(*) WHERE FALSE;
SELECT * FROM v WHERE total > 10;

-- Grouping sets. A key outside the set is NULL, and GROUPING tells that from a stored NULL.
SELECT a, b, count(*), GROUPING(a, b) FROM t GROUP BY ROLLUP (a, b);
SELECT a, s, sum(b), GROUPING(s), GROUPING(s, a) FROM t GROUP BY CUBE (a, s);
SELECT a, b, s, count(*) FROM t GROUP BY a, GROUPING SETS ((b, s), ROLLUP (s), ());
SELECT a, b, s, count(*) FROM t GROUP BY ROLLUP ((a, b), s);
SELECT a, count(*) FROM t GROUP BY GROUPING SETS (a, a, (), ());
SELECT a, count(*) FROM t GROUP BY DISTINCT ROLLUP (a), ROLLUP (a);
SELECT a, count(*) FROM e GROUP BY GROUPING SETS (a, (), ());
SELECT id, id IS NULL, coalesce(id, 0), sum(id) FROM t GROUP BY ROLLUP (id) HAVING id IS NULL OR id = 1;
SELECT a, a + 1, count(*) FROM t GROUP BY GROUPING SETS (a, a + 1);
SELECT a AS p, a AS q, count(*) FROM t GROUP BY GROUPING SETS (p, q);
SELECT a, (SELECT a), (SELECT GROUPING(a)) FROM t GROUP BY ROLLUP (a);
SELECT a, count(DISTINCT b), string_agg(s, '' ORDER BY id) FROM t GROUP BY CUBE (a) ORDER BY GROUPING(a), a;
SELECT a, GROUPING(a) FROM t GROUP BY a;

-- PostgreSQL has neither of these.
SELECT count(DISTINCT a, b) FROM t;
--> 2
SELECT a, count(*) FROM t GROUP BY ALL;
--> 1 | 2
--> 2 | 1
--> NULL | 2
