SELECT id FROM (SELECT id, b AS "A" FROM t) q WHERE EXISTS (SELECT 1 FROM u WHERE a = "A");
SELECT (SELECT "S" FROM e RIGHT JOIN u ON TRUE WHERE c = 300) FROM (SELECT s AS "S" FROM t) q;
WITH "T" AS (SELECT 1) SELECT count(*) FROM t;
WITH RECURSIVE "T" AS (SELECT * FROM t WHERE id = 1) SELECT count(*) FROM "T";
SELECT -id AS "Id" FROM t ORDER BY id;
SELECT DISTINCT ON (b) coalesce(b, 10) AS "B" FROM t ORDER BY b;
SELECT coalesce(b, 10) AS "B", count(*) FROM t GROUP BY "B";
SELECT a::int, a FROM t GROUP BY GROUPING SETS ((a::int), (a));
SELECT a AS x, a AS y, a + 1 AS z FROM t GROUP BY GROUPING SETS ((y), (x));
SELECT a
  # b AS x
FROM t;
SELECT a# b AS x
FROM t;
SELECT id FROM t WHERE a
# b = 11;
SELECT id # comment
FROM t WHERE id = 1 # id must match
ORDER BY 1 # first
LIMIT 1;
--> 1
SELECT char 'abc' AS x, character(2) 'abc' AS y, 'abc'::char AS z;
SELECT s COLLATE "C", upper(s COLLATE "C"), upper('é') COLLATE "C" FROM t;
SELECT upper('éa' COLLATE "C"), lower('ÉA' COLLATE "POSIX"), initcap('éa bé' COLLATE "C");
SELECT x ILIKE 'éa' AS i, x ~* 'ÉA' AS r, x ~ '^\w' AS w, x ~ '[À-Ö]' AS g FROM (SELECT min('Éa' COLLATE "C") AS x) q;
