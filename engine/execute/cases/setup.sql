CREATE TABLE t (id int PRIMARY KEY, a int, b int, s text);
INSERT INTO t VALUES (1, 1, 10, 'x'), (2, 1, NULL, 'y'), (3, 2, 20, NULL), (4, NULL, 20, 'x'), (5, NULL, NULL, '');
CREATE TABLE u (a int, c bigint, s text);
INSERT INTO u VALUES (1, 100, 'x'), (1, 100, 'x'), (3, 300, 'z'), (NULL, NULL, NULL);
CREATE TABLE e (a int, b int);
CREATE TABLE m (k int, n numeric, x float8, d date, ts timestamp, f boolean);
INSERT INTO m VALUES
  (1, 1.50, 0.5, '2024-02-28', '2024-02-28 12:00', TRUE),
  (2, 2, 'NaN', '2024-02-29', '2024-02-29 00:00', FALSE),
  (3, -0.25, 'Infinity', '2024-03-02', '2024-03-01 23:59:59.5', NULL),
  (4, NULL, NULL, NULL, NULL, TRUE);
CREATE TABLE edges (src int, dst int);
INSERT INTO edges VALUES (1, 2), (2, 3), (3, 1), (3, NULL), (4, 5);
CREATE VIEW v (n, total) AS SELECT a, sum(b) FROM t GROUP BY a;
CREATE TABLE kinds (n int PRIMARY KEY, at timestamptz, clock time, key uuid, ratio real, code char(3), label varchar(5), bytes bytea, doc jsonb, tags text[], scores int[]);
INSERT INTO kinds VALUES
  (1, '2024-03-01 10:00+02', '09:30:00.5', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 0.1, 'a', 'a ', 'ab', '{"a": null, "b": [1, "x"]}', '{a,NULL}', '{1,NULL}'),
  (2, '2024-03-01 23:30-05', '23:00', '00000000-0000-0000-0000-000000000002', 1.5, 'abc', 'b', '\x00ff', '{"a": 1.0}', ARRAY['b', 'c d'], ARRAY[2, 3]),
  (3, '2024-02-29', '00:00', NULL, 16777217, '', NULL, '', 'null', '{}', '{}'),
  (4, NULL, NULL, NULL, NULL, NULL, 'b', NULL, NULL, NULL, NULL);
