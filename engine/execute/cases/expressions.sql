-- Three-valued logic.
SELECT m.f, o.f, m.f AND o.f, m.f OR o.f, NOT m.f, m.f = o.f, m.f < o.f FROM m, m o WHERE m.k < 4 AND o.k < 4;
SELECT k, f IS TRUE, f IS NOT TRUE, f IS FALSE, f IS NOT FALSE, f IS UNKNOWN, f IS NOT UNKNOWN FROM m;
SELECT id, a IS DISTINCT FROM 1, a IS NOT DISTINCT FROM b, a ISNULL, a NOTNULL, a = NULL FROM t;
SELECT NULL = NULL, NULL IS NULL, NULL IS DISTINCT FROM NULL, NOT NULL, NULL AND 'f', 't' OR NULL;
SELECT id, NOT a = 1, a = 1 IS NULL, NOT a IS NULL, a = 1 OR a = 2 AND b = 0 FROM t;
SELECT id, a IN (1, NULL), a NOT IN (1, NULL), a IN (2.0, '1'), 20 IN (a, b), NULL IN (1) FROM t;
SELECT '1' IN (1, 2), 'a' IN ('a', 'b');
SELECT id, a BETWEEN 1 AND NULL, a NOT BETWEEN 2 AND NULL, a BETWEEN SYMMETRIC 3 AND 2 FROM t;

-- Conditionals evaluate only what they choose.
SELECT id, CASE a WHEN 1 THEN 'one' WHEN NULL THEN 'null' ELSE s END, CASE WHEN a > 1 THEN 1 WHEN b > 1 THEN 2.5 END FROM t;
SELECT id, CASE WHEN a = 1 THEN 0 ELSE 1 / (a - 1) END, coalesce(id, 1 / (id - id)) FROM t;
SELECT id, coalesce(a, b, 0), coalesce(NULL, s), greatest(a, b, NULL), least(a, 1.5) FROM t;
SELECT id, nullif(a, 1), nullif(1, a), nullif(a, 1::bigint), nullif(a, 1.0), nullif(s, ''), nullif(NULL, a) FROM t;
SELECT nullif(a, 3000000000) + 2147483647 FROM t;
--> error
SELECT k, nullif(d, ts), nullif(ts, d), nullif(k, x), nullif(n, x) FROM m;

-- LIKE.
SELECT id, s LIKE 'x%', s NOT LIKE '_', s ILIKE 'X', s LIKE NULL, s LIKE '' FROM t;
SELECT 'a%' LIKE 'a!%' ESCAPE '!', 'a_' LIKE 'a\_', 'a\' LIKE 'a\' ESCAPE '', 'a' LIKE 'a' ESCAPE NULL;

-- Numbers are exact, and overflow is an error.
SELECT 7 / 2, -7 / 2, -7 % 2, 7 / 2.0, 2 ^ 3, -2 ^ 2, 1.10 * 2.0, 0.1 + 0.2, 0.1::float8 + 0.2, 1e3;
SELECT 2147483648, -2147483648, 9223372036854775808, 2147483647 + 1::bigint, 9007199254740993 + 1;
SELECT 9007199254740993 = 9007199254740992, 9007199254740993 = 9007199254740992::float8, 1 = 1.0;
SELECT 2.5::int, 2.5::float8::int, '12'::int, TRUE::int, 1.005::numeric(4, 2), 'abc'::varchar(2);
SELECT k, x = x, x > 1e308, n * k, -n, round(n), n::text || k FROM m;
SELECT 2147483647 + a FROM t;
--> error
SELECT b / (a - 1) FROM t;
--> error
SELECT s::int FROM t;
--> error

-- Dates and timestamps.
SELECT k, d + 1, d - DATE '2024-01-01', d < ts, d = '2024-02-29', ts::date, ts - d, d + INTERVAL '1 year' FROM m;
SELECT k, d IN ('2024-02-29', ts), d BETWEEN '2024-02-29' AND ts, coalesce(d, ts) FROM m;

-- generate_series.
SELECT * FROM generate_series(1, 3);
SELECT g, g.g FROM generate_series(5, 1, -2) g;
SELECT * FROM generate_series(0, 1, 0.5) g (x), generate_series(2147483646, 2147483647) h;
SELECT * FROM generate_series(1, NULL);
SELECT * FROM generate_series(9223372036854775806, 9223372036854775807) WITH ORDINALITY;
SELECT * FROM generate_series(TIMESTAMP '2024-01-31', '2024-04-30', '1 month');
SELECT id, g FROM t LEFT JOIN generate_series(1, a) g ON TRUE;
SELECT id, generate_series(1, a) * 2 FROM t;
SELECT generate_series(1, 3), generate_series(1, 2);
SELECT generate_series(1, 2) AS p, generate_series(1, 2) * 2 AS q;
SELECT generate_series(1, 3) ORDER BY generate_series(1, 3) DESC;
SELECT generate_series(1, count(*)) FROM t;
SELECT generate_series(1, 2), count(*) OVER () FROM u;
SELECT id, generate_series(1, a), generate_series(id, 3), unnest(ARRAY[s, 'z']) FROM t;
SELECT a, generate_series(a, count(*)) FROM t GROUP BY ROLLUP (a);
SELECT unnest(ARRAY[1, NULL, 3]);
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) q (n, s);
SELECT * FROM generate_series(1, 3, 0);
--> error
