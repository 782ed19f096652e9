/** What the guards of the rules on expressions prevent. */
import { PRICES, USERS, on } from './tables.ts';

export const EXPRESSION_EXAMPLES = [
  ...on(USERS, {
    'fold-null-test/never-null': `SELECT name FROM users
WHERE age IS NULL`,
    'cut-coalesce/never-null': `SELECT name, COALESCE(age, 18) AS age
FROM users`,
    'self-comparison/null-unseen': `SELECT name FROM users
WHERE age = age`,
    'self-equality-to-null-test/unknown-as-false': `SELECT name, age = age AS same
FROM users`,
    'excluded-middle/null-unseen': `SELECT name FROM users
WHERE age < 18 OR age >= 18`,
    'contradiction/null-unseen': `SELECT name, age < 18 AND age >= 18 AS never
FROM users`,
    'empty-range/null-unseen': `SELECT name FROM users
WHERE age NOT BETWEEN 65 AND 18`,
    'null-operand/two-valued-context': `SELECT name, id = 1 OR NULL AS chosen
FROM users`,
    'null-safe-to-plain/never-null': `SELECT name FROM users
WHERE age IS DISTINCT FROM 30`,
    'not-in-with-null/unknown-as-false': `SELECT name, id NOT IN (1, NULL) AS other
FROM users`,
    'drop-null-items/unknown-as-false': `SELECT name, id IN (1, NULL) AS chosen
FROM users`,
    'intersect-in-lists/null-unseen': `SELECT name FROM users
WHERE age NOT IN (1, 2) OR age NOT IN (3, 4)`,
    'case-to-condition/null-unseen': `SELECT name,
  CASE WHEN age >= 18 THEN TRUE ELSE FALSE END AS adult
FROM users`,
    'case-to-condition/cannot-fail': `SELECT CASE WHEN 10 / (id - 1) > 5 AND id > 1
  THEN TRUE ELSE FALSE END AS early
FROM users`,
    'case-to-truth-test/cannot-fail': `SELECT CASE WHEN age > 0 AND 10 / (id - 2) < 0
  THEN TRUE ELSE FALSE END AS early
FROM users`,
    'multiply-by-zero/never-null': `SELECT name, age * 0 AS zero
FROM users`,
    'propagate-equality/null-unseen': `SELECT name FROM users
WHERE NOT (age = 30 AND age > 40)`,
    'propagate-equality/cannot-fail': `SELECT name, 10 / id > 1 AND id = 0 AS never
FROM users`,
    'factor-or/cannot-fail': `SELECT (age > 0 AND 90 / age = 3)
  OR (id = 1 AND 90 / age = 3) AS third
FROM users`,
  }),
  ...on(PRICES, {
    'multiply-by-zero/whole-number': `SELECT CAST(amount * 0 AS TEXT) AS zero
FROM prices`,
    'neutral-operand/same-form': `SELECT CAST(amount + 0.000 AS TEXT) AS shown
FROM prices`,
    'propagate-equality/equal-is-identical': `SELECT amount FROM prices
WHERE amount = 1.5
  AND CAST(amount AS TEXT) = '1.50'`,
  }),
];
