/** What the guards of the rules on subqueries prevent. */
import { BUCKETS, SHOP, on } from './tables.ts';

export const SUBQUERY_EXAMPLES = [
  ...on(BUCKETS, {
    'bucketed-semi-join-to-left-join/null-marks-unseen': `SELECT badge FROM guests
WHERE badge NOT IN (SELECT badge FROM banned)`,
  }),
  ...on(SHOP, {
    'quantified-to-min-max/non-empty-without-nulls': `SELECT name FROM users
WHERE age > ALL (SELECT total FROM orders)`,
    'quantified-to-min-max/cannot-fail': `SELECT name FROM users
WHERE 90 / age > ANY (
  SELECT total FROM orders WHERE id > 99
)`,
    'quantified-to-counted-min-max/cannot-fail': `SELECT CASE WHEN id > 9 THEN
  age > ALL (SELECT 10 / total FROM orders)
END AS top
FROM users`,
    'subquery-to-semi-join/cannot-fail': `SELECT CASE WHEN id > 9 THEN
  age IN (SELECT 10 / total FROM orders)
END AS found
FROM users`,
    'scalar-subquery-to-join/cannot-fail': `SELECT CASE WHEN id > 1 THEN (
  SELECT total FROM orders o
  WHERE o.user_id = u.id
) END AS total
FROM users u`,
    'mark-to-anti-join/keys-never-null': `SELECT name FROM users
WHERE id NOT IN (SELECT user_id FROM orders)`,
    'drop-null-awareness/key-never-null': `SELECT name FROM users
WHERE age NOT IN (SELECT id FROM orders)`,
    'pull-lateral-project/null-when-padded': `SELECT name, tag
FROM users u
LEFT JOIN LATERAL (
  SELECT 'buyer' AS tag FROM orders o
  WHERE o.user_id = u.id
) o ON TRUE`,
    'pull-lateral-project/cannot-fail': `SELECT name, n
FROM users u
LEFT JOIN LATERAL (
  SELECT o.total + 90 / u.age AS n FROM orders o
  WHERE o.user_id = u.id
) o ON TRUE`,
    'decorrelate-aggregate/null-on-empty': `SELECT name, (
  SELECT COUNT(*) FROM orders o
  WHERE o.user_id = u.id
) AS n
FROM users u`,
    'decorrelate-aggregate/cannot-fail': `SELECT name, (
  SELECT SUM(10 / total) FROM orders o
  WHERE o.user_id = u.id
) AS n
FROM users u`,
    'decorrelate-count/row-always-kept': `SELECT name, (
  SELECT COUNT(*) FROM orders o
  WHERE o.user_id = u.id
  HAVING COUNT(*) > 1
) AS n
FROM users u`,
    'decorrelate-count/cannot-fail': `SELECT name, (
  SELECT COUNT(10 / total) FROM orders o
  WHERE o.user_id = u.id
) AS n
FROM users u`,
    'decorrelate-count-with-having/cannot-fail': `SELECT name, (
  SELECT COUNT(10 / total) FROM orders o
  WHERE o.user_id = u.id
  HAVING COUNT(*) > 1
) AS n
FROM users u`,
    'decorrelate-by-domain/cannot-fail': `SELECT name, n
FROM users u
LEFT JOIN LATERAL (
  SELECT DISTINCT total / (u.id - 1) AS n
  FROM orders
) o ON TRUE
WHERE u.id > 1`,
    'decorrelate-by-domain/every-value-needed': `SELECT name, (
  SELECT MAX(total) FROM orders o
  WHERE o.user_id <= u.id
) AS n
FROM users u
LIMIT 1`,
    'decorrelate-by-domain/outer-never-null': `SELECT name, (
  SELECT MAX(o.id) FROM orders o
  WHERE o.total < u.age OR o.total = 0
) AS n
FROM users u`,
    'decorrelate-by-domain-null-safe/cannot-fail': `SELECT name, n
FROM users u
LEFT JOIN LATERAL (
  SELECT DISTINCT total / u.age AS n
  FROM orders
) o ON TRUE
WHERE u.age > 0`,
    'decorrelate-by-domain-null-safe/every-value-needed': `SELECT name, (
  SELECT MAX(total) FROM orders o
  WHERE o.total < u.age
) AS n
FROM users u
LIMIT 1`,
  }),
];
