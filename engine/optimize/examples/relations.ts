/** What the guards of the rules on joins, filters, set operations and aggregates prevent. */
import { DRIFTS, LOCKERS, SHOP, USERS, on } from './tables.ts';

export const RELATION_EXAMPLES = [
  ...on(SHOP, {
    'except-to-negated-filter/condition-on-result': `SELECT user_id FROM orders
EXCEPT
SELECT user_id FROM orders WHERE id = 10`,
    'except-to-filter/condition-on-result': `SELECT user_id FROM orders
EXCEPT
SELECT user_id FROM orders WHERE total > 0`,
    'set-operation-to-join/nulls-never-meet': `SELECT age FROM users
INTERSECT
SELECT total FROM orders`,
    'outer-join-to-inner/rejects-padding': `SELECT name, total
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
WHERE o.total IS DISTINCT FROM 5`,
    'outer-join-to-inner-under-aggregate/aggregates-skip-padding': `SELECT u.id > 0 AS known, COUNT(*)
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
GROUP BY u.id > 0
HAVING SUM(o.total) > 0`,
    'outer-join-to-inner-under-aggregate/rejects-empty-groups': `SELECT name
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
GROUP BY name
HAVING COUNT(o.id) < 2`,
    'left-join-to-anti-join/null-only-when-padded': `SELECT name
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
WHERE o.total IS NULL`,
    'reorder-joins/cannot-fail': `SELECT u.name
FROM users u
CROSS JOIN (SELECT id FROM orders WHERE id > 99) big
JOIN (SELECT id, 10 / total AS n FROM orders) o
  ON o.n = u.id AND o.id = big.id`,
    'push-filter-through-join/side-not-padded': `SELECT name
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
WHERE o.id IS NULL`,
    'push-filter-through-join/cannot-fail': `SELECT name
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
WHERE COALESCE(o.total, 0) > 0
  AND 90 / u.age = 3`,
    'push-join-condition/side-not-preserved': `SELECT name, total
FROM users u
LEFT JOIN orders o
  ON o.user_id = u.id AND u.age > 18`,
    'push-join-condition/cannot-fail': `SELECT name, total
FROM users u
LEFT JOIN orders o
  ON o.user_id = u.id AND 10 / o.total = 2`,
    'push-filter-through-distinct/only-distinct-keys': `SELECT id
FROM (
  SELECT DISTINCT ON (user_id) id
  FROM orders ORDER BY user_id, id
) firsts
WHERE id = 11`,
    'push-filter-through-set-operation/cannot-fail': `SELECT n
FROM (
  SELECT id AS n FROM users
  EXCEPT ALL
  SELECT total FROM orders
) rest
WHERE 10 / n > 1`,
    'eliminate-left-join/at-most-one-match': `SELECT name
FROM users u
LEFT JOIN orders o ON o.user_id = u.id`,
    'eliminate-foreign-key-join/key-never-null': `SELECT o.id
FROM orders o
JOIN users u ON u.id = o.user_id`,
    'infer-not-null-keys/condition-rejects-null': `SELECT name, o.id
FROM users u
JOIN orders o ON o.total IS NOT DISTINCT FROM u.age`,
    'propagate-literal/not-padded': `SELECT name, tag
FROM users u
LEFT JOIN (
  SELECT user_id, 'buyer' AS tag FROM orders
) o ON o.user_id = u.id`,
  }),
  ...on(USERS, {
    'except-to-negated-filter/cannot-fail': `SELECT id FROM users
EXCEPT
SELECT id FROM users
WHERE 10 / (id - 1) > 5 AND id > 1`,
    'except-to-negated-filter/never-null': `SELECT age FROM users
EXCEPT
SELECT age FROM users WHERE age >= 18`,
    'except-to-filter/cannot-fail': `SELECT age FROM users
EXCEPT
SELECT age FROM users
WHERE 90 / age = 3 AND age > 0`,
    'propagate-empty/no-row-from-nothing': `SELECT COUNT(*) FROM users
WHERE 1 = 0`,
    'push-filter-through-aggregate/no-row-from-nothing': `SELECT n
FROM (SELECT 3 AS tier, COUNT(*) AS n FROM users) t
WHERE tier > 5`,
    'push-filter-through-aggregate/keys-in-every-set': `SELECT name, COUNT(*)
FROM users
GROUP BY ROLLUP (name)
HAVING name <> 'Bo'`,
    'push-filter-through-window/whole-partitions': `SELECT name, place
FROM (
  SELECT name, RANK() OVER (ORDER BY id) AS place
  FROM users
) ranked
WHERE name = 'Cy'`,
    'push-filter-into-recursion/columns-handed-on': `WITH RECURSIVE t(n, age) AS (
  SELECT 1, age FROM users
  UNION ALL
  SELECT n + 1, age FROM t WHERE n < 2
)
SELECT age FROM t WHERE n = 2`,
    'push-filter-into-recursion/work-table-read-once': `WITH RECURSIVE path(a, b) AS (
  VALUES (1, 2), (2, 3)
  UNION (
    WITH known AS (SELECT * FROM path)
    SELECT x.a, y.b FROM known x JOIN known y ON x.b = y.a
  )
)
SELECT b FROM path WHERE a = 1`,
    'push-filter-into-recursion/cannot-fail': `WITH RECURSIVE t(n, age) AS (
  SELECT 1, age FROM users
  UNION ALL
  SELECT n + 1, age FROM t WHERE n < 2
)
SELECT age FROM t
WHERE n > 2 AND 90 / age = 3`,
    'count-to-count-star/never-null': `SELECT COUNT(age) FROM users`,
    'constant-out-of-sum/never-null': `SELECT SUM(age + 1) FROM users`,
  }),
  ...on(LOCKERS, {
    'drop-distinct/key-never-null': `SELECT DISTINCT pin FROM lockers`,
  }),
  ...on(DRIFTS, {
    'constant-out-of-sum/exact-type': `SELECT SUM(metres + 1) FROM drifts`,
  }),
];
