/** What the guards of the rules that move joins, aggregates, LIMITs and windows prevent. */
import { LOCKERS, SHOP, on } from './tables.ts';

/** Of two rules that share a guard, each shows it on the same query but for one clause. */
function forLimits(rule: string, count: string): Record<string, string> {
  return {
    [`${rule}/keeps-every-row`]: `SELECT u.id
FROM users u
JOIN orders o ON o.user_id = u.id
ORDER BY u.id DESC ${count}`,
    [`${rule}/side-not-padded`]: `SELECT o.id
FROM orders o
FULL JOIN users u ON o.total = u.age OR o.id = u.id + 9
ORDER BY o.id NULLS FIRST ${count}`,
    [`${rule}/side-decides-order`]: `SELECT l.id > 0 AS known, age
FROM lockers l
LEFT JOIN users u ON u.id = l.id
ORDER BY known, age ${count}`,
    [`${rule}/cannot-fail`]: `SELECT name
FROM users u
CROSS JOIN (SELECT id FROM orders WHERE id > 99) big
ORDER BY 90 / age ${count}`,
  };
}

function forGroupings(rule: string, call: string): Record<string, string> {
  return {
    [`${rule}/one-row-per-group`]: `SELECT u.id > 0 AS known, ${call}(total)
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
GROUP BY u.id > 0`,
    [`${rule}/cannot-fail`]: `SELECT u.id, ${call}(10 / total)
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
GROUP BY u.id`,
    [`${rule}/null-when-padded`]: `SELECT u.id, ${call}(total), SUM(COALESCE(total, 0))
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
GROUP BY u.id`,
  };
}

function forWindows(rule: string): Record<string, string> {
  return {
    [`${rule}/one-first-row`]: `SELECT pin
FROM (
  SELECT pin, RANK() OVER (PARTITION BY pin ORDER BY id > 0) AS place
  FROM lockers
) l
WHERE place = 1`,
    [`${rule}/no-row-from-nothing`]: `SELECT name
FROM (
  SELECT name, ROW_NUMBER() OVER (ORDER BY id) AS place
  FROM users WHERE age > 99
) u
WHERE place = 1`,
  };
}

export const MOVE_EXAMPLES = on(SHOP + LOCKERS, {
  'inner-join-before-outer-join/side-not-padded': `SELECT name, total, pin
FROM users u
FULL JOIN orders o ON o.user_id = u.id
JOIN lockers l ON l.id = u.id`,
  'inner-join-before-outer-join/reads-no-padding': `SELECT name, total, pin
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
JOIN lockers l
  ON l.id = u.id AND (o.id IS NULL OR total > pin)`,
  'inner-join-before-outer-join/cannot-fail': `SELECT name, total, pin
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
JOIN lockers l ON l.id = 30 / u.age
WHERE COALESCE(total, 0) > 0`,
  'nest-outer-join/second-join-outer': `SELECT name, pin
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
JOIN lockers l ON l.id = o.user_id`,
  'nest-outer-join/rejects-padding': `SELECT name, pin
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
LEFT JOIN lockers l ON l.id = COALESCE(o.user_id, 1)`,
  'nest-outer-join/cannot-fail': `SELECT name, pin
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
LEFT JOIN lockers l ON l.id = 5 / o.total`,
  'unnest-outer-join/second-join-outer': `SELECT name, pin
FROM users u
LEFT JOIN (
  orders o JOIN lockers l ON l.id = o.user_id
) ON o.user_id = u.id`,
  'unnest-outer-join/rejects-padding': `SELECT name, l.id
FROM users u
LEFT JOIN (
  orders o LEFT JOIN lockers l
    ON l.pin IS NOT DISTINCT FROM o.total
) ON o.user_id = u.id`,
  'unnest-outer-join/cannot-fail': `SELECT name, pin
FROM users u
LEFT JOIN (
  orders o LEFT JOIN lockers l
    ON pin > 90 / COALESCE(o.id, 0) + o.total
) ON o.user_id = u.id`,
  ...forWindows('top-one-window-to-aggregate'),
  'top-one-window-to-aggregate/key-never-null': `SELECT user_id, total
FROM (
  SELECT user_id, total,
    ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY total DESC) AS place
  FROM orders
) o
WHERE place = 1`,
  ...forWindows('top-one-window-to-null-safe-aggregate'),
  ...forGroupings('push-aggregate-through-outer-join', 'MAX'),
  ...forGroupings('push-count-through-outer-join', 'COUNT'),
  'push-count-through-outer-join/no-row-from-nothing': `SELECT u.id, COUNT(*)
FROM users u
LEFT JOIN orders o ON total > 99
GROUP BY u.id`,
  'pre-aggregate-join/aggregates-skip-padding': `SELECT COUNT(*)
FROM users u
LEFT JOIN orders o ON o.user_id = u.id`,
  'pre-aggregate-join/no-distinct': `SELECT COUNT(DISTINCT o.id > 0)
FROM users u
JOIN orders o
  ON u.id = CASE WHEN total > 0 THEN 1 ELSE 2 END`,
  'pre-aggregate-join/no-row-from-nothing': `SELECT name, MAX(total)
FROM users u
JOIN orders o ON total > 99
GROUP BY name`,
  'pre-aggregate-join/cannot-fail': `SELECT name, SUM(10 / total)
FROM users u
JOIN orders o ON o.user_id = u.id
GROUP BY name`,
  'pre-aggregate-join/many-to-one': `SELECT name, MAX(o.id)
FROM users u
JOIN orders o ON o.total = u.age
GROUP BY name`,
  ...forLimits('push-limit-through-join', 'LIMIT 1'),
  'push-limit-through-join/no-offset': `SELECT name, total
FROM users u
LEFT JOIN orders o ON o.user_id = u.id
ORDER BY name DESC LIMIT 1 OFFSET 1`,
  ...forLimits('push-offset-limit-through-join', 'LIMIT 1 OFFSET 1'),
  'push-limit-through-union/keeps-duplicates': `SELECT pin FROM lockers
UNION
SELECT age FROM users WHERE age > 0
ORDER BY 1 DESC LIMIT 2`,
  'push-limit-through-union/no-offset': `SELECT id FROM users
UNION ALL
SELECT id FROM orders
ORDER BY 1 LIMIT 1 OFFSET 1`,
  'push-offset-limit-through-union/keeps-duplicates': `SELECT pin FROM lockers
UNION
SELECT age FROM users WHERE age > 0
ORDER BY 1 DESC LIMIT 1 OFFSET 1`,
});
