-- Inner and outer joins. A NULL key matches nothing.
SELECT t.id, u.c FROM t JOIN u ON t.a = u.a;
SELECT t.id, u.c FROM t LEFT JOIN u ON t.a = u.a AND t.b > 5;
SELECT t.id, u.c FROM t RIGHT OUTER JOIN u ON t.a = u.a AND u.c < 200;
SELECT t.id, u.c FROM t FULL JOIN u ON t.a = u.a AND t.id > 1;
SELECT t.id, u.c FROM t FULL JOIN u ON FALSE;
SELECT t.id, e.b FROM t FULL JOIN e ON TRUE;
SELECT t.id, u.c FROM t JOIN u ON t.a IS NOT DISTINCT FROM u.a;
SELECT t.id, u.c FROM t LEFT JOIN u ON t.a < u.a OR u.a IS NULL;
SELECT t.id, u.c FROM t LEFT JOIN u ON NULL;
SELECT count(*) FROM t, u, e;
SELECT t.id, m.k FROM t JOIN m ON t.a = m.n;
SELECT m.k, o.k FROM m JOIN m o ON m.x = o.x;
SELECT m.k, o.k FROM m JOIN m o ON m.d = o.ts;
SELECT t.id, q.one FROM t LEFT JOIN (SELECT a, 1 AS one FROM u) q ON q.a = t.a;

-- USING and NATURAL put the merged columns first.
SELECT * FROM t JOIN u USING (s, a);
SELECT * FROM t FULL JOIN u USING (a);
SELECT a, t.a, u.a FROM t RIGHT JOIN u USING (a);
SELECT * FROM t NATURAL LEFT JOIN u;
SELECT * FROM e NATURAL FULL JOIN edges;
SELECT * FROM t FULL JOIN u USING (a) FULL JOIN (VALUES (3), (7)) w (a) USING (a);
SELECT * FROM t JOIN (VALUES (1.0), (2.00)) w (a) USING (a);
SELECT * FROM (VALUES (1.0)) p (a) JOIN (VALUES (1.00)) q (a) USING (a);
SELECT * FROM (VALUES (1.0)) p (a) RIGHT JOIN (VALUES (1.00)) q (a) USING (a);
SELECT j.a, t.id FROM t JOIN u USING (a) AS j;
SELECT a, count(*) FROM t FULL JOIN u USING (a) GROUP BY a;
SELECT a FROM t FULL JOIN u USING (a) GROUP BY t.a, u.a;
SELECT a, count(*) FROM t FULL JOIN u USING (a) GROUP BY ROLLUP (a);
SELECT u.* FROM t JOIN u USING (a);

-- Parentheses and aliases.
SELECT t.id, u.c, e.b FROM t LEFT JOIN (u LEFT JOIN e ON e.a = u.a) ON t.a = u.a;
SELECT t.id, u.c, dst FROM t LEFT JOIN u JOIN edges ON src = u.a ON t.a = u.a;
SELECT j.* FROM (t JOIN u USING (a, s)) j (p, q);
SELECT t.id, u.c, dst FROM t, u RIGHT JOIN edges ON src = u.a WHERE t.id = 1;
SELECT * FROM t AS r (p, q) WHERE q = 2;
SELECT * FROM (SELECT a FROM t), (SELECT max(c) FROM u);
SELECT * FROM v LEFT JOIN v w USING (n);

-- LATERAL.
SELECT t.id, q.n FROM t, LATERAL (SELECT count(*) AS n FROM u WHERE u.a = t.a) q;
SELECT t.id, q.* FROM t LEFT JOIN LATERAL (SELECT t.b, 1 FROM u WHERE u.a = t.a) q ON TRUE;
SELECT t.id, q.c FROM t JOIN LATERAL (SELECT c FROM u WHERE u.a >= t.a ORDER BY c DESC LIMIT 1) q ON c > b;
SELECT id, y, z FROM t, LATERAL (SELECT a + 1 AS y) p, LATERAL (SELECT y * 2 AS z) q;
SELECT id, w FROM t, LATERAL (VALUES (a), (b)) q (w);
SELECT id, w FROM t, LATERAL (SELECT a UNION SELECT b) q (w);
SELECT t.id, q.w, u.c FROM t, LATERAL (SELECT t.a AS w) q FULL JOIN u ON u.a = q.w;
SELECT t.id, u.c, q.w FROM t LEFT JOIN (u JOIN LATERAL (SELECT t.b + u.c AS w) q ON TRUE) ON u.a = t.a;

-- PostgreSQL has no SEMI or ANTI JOIN.
SELECT id FROM t SEMI JOIN u ON t.a = u.a;
--> 1
--> 2
SELECT id FROM t LEFT ANTI JOIN u ON t.a = u.a;
--> 3
--> 4
--> 5
SELECT * FROM t RIGHT ANTI JOIN u ON t.a = u.a;
--> 3 | 300 | z
--> NULL | NULL | NULL
SELECT c FROM t RIGHT SEMI JOIN u USING (a);
--> 100
--> 100
