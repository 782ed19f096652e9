-- NULL sorts as the greatest value, and NaN just before it.
SELECT id FROM t ORDER BY a, id;
SELECT id FROM t ORDER BY a DESC, b NULLS FIRST;
SELECT id FROM t ORDER BY s DESC NULLS LAST, id;
SELECT k FROM m ORDER BY x;
SELECT k FROM m ORDER BY f, k DESC;
SELECT w FROM (VALUES ('a'), ('B'), (''), ('é'), ('😀'), ('～')) q (w) ORDER BY w;

-- A bare name is first an output. In an expression it is an input.
SELECT -id AS id FROM t ORDER BY id;
SELECT -id AS id FROM t ORDER BY id + 0;
SELECT -id AS id FROM t ORDER BY t.id;
SELECT -id AS id FROM t ORDER BY (id);
SELECT CASE WHEN id = 1 THEN 9 ELSE id END FROM t ORDER BY id;
SELECT id, id FROM t ORDER BY id DESC;
SELECT a, id FROM t ORDER BY 1 DESC, (2) DESC;
SELECT a FROM t GROUP BY a ORDER BY max(id) DESC;
SELECT id FROM t ORDER BY row_number() OVER (ORDER BY id DESC);
SELECT 1 FROM t ORDER BY count(*);
(SELECT id FROM t) ORDER BY b, id;
(SELECT id FROM t) ORDER BY t.b DESC, id;
((SELECT id FROM t ORDER BY id DESC)) LIMIT 2;

-- LIMIT, OFFSET and FETCH.
SELECT id FROM t ORDER BY id LIMIT 2 OFFSET 1;
SELECT id FROM t ORDER BY id OFFSET 3 ROWS LIMIT ALL;
SELECT id FROM t ORDER BY id LIMIT NULL OFFSET NULL;
SELECT id FROM t ORDER BY id LIMIT 1.5;
SELECT id FROM t ORDER BY id LIMIT '2';
SELECT id FROM t ORDER BY id LIMIT (SELECT max(a) FROM t);
SELECT id FROM t ORDER BY id LIMIT 9223372036854775807 OFFSET 4;
SELECT id FROM t ORDER BY id OFFSET 1 FETCH NEXT ROW ONLY;
SELECT a FROM t ORDER BY a DESC FETCH FIRST 1 ROW WITH TIES;
SELECT a FROM t ORDER BY a OFFSET 2 FETCH FIRST 2 ROWS WITH TIES;
SELECT a FROM t ORDER BY a FETCH FIRST 0 ROWS WITH TIES;
SELECT id FROM t LIMIT -1;
--> error
SELECT id FROM t OFFSET -1;
--> error

-- DISTINCT and DISTINCT ON.
SELECT DISTINCT a, b IS NULL FROM t;
SELECT DISTINCT a + 1 FROM t ORDER BY a + 1 DESC;
SELECT DISTINCT ON (a) id FROM t ORDER BY a, id DESC;
SELECT DISTINCT ON (a, s) a, s FROM u ORDER BY s, a;
SELECT DISTINCT ON (a, b) a FROM t ORDER BY a;
SELECT DISTINCT ON (a IS NULL) id FROM t ORDER BY a IS NULL, b DESC, id LIMIT 1;
SELECT DISTINCT ON (1) count(*), a FROM t GROUP BY a ORDER BY 1, 2;
SELECT DISTINCT count(*) OVER (PARTITION BY a) FROM t;

-- Names of the result's columns.
SELECT 1, 'a', NULL, TRUE, a + 1, (a), t.b, abs(a), a::text, 1::int, 1::bigint, '1'::float8, 1::decimal FROM t;
SELECT CASE WHEN a = 1 THEN 1 END, CASE WHEN a = 1 THEN 1 ELSE b END, (CASE WHEN a = 1 THEN 1 END)::text FROM t;
SELECT coalesce(a, 1), nullif(a, 1), greatest(a, 1), trim(s), substring(s FROM 1), position('x' IN s) FROM t;
SELECT DATE '2024-01-01', 't'::boolean, 1::double precision, 'a'::varchar, 1::int::text, extract(day FROM d) FROM m;
SELECT 1 AS "A b", 2 "select", 3 AS from, 4 AS constructor, 5 AS __proto__;
SELECT FROM t;
