/** What the guards of the rules on expressions prevent. */
import { PRICES, USERS } from './tables.ts';

export const EXPRESSION_EXAMPLES = {
  'fold-null-test/never-null': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE age IS NULL`,
  },
  'cut-coalesce/never-null': {
    setup: USERS,
    query: `SELECT name, COALESCE(age, 18) AS age
FROM users`,
  },
  'self-comparison/null-unseen': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE age = age`,
  },
  'self-equality-to-null-test/unknown-as-false': {
    setup: USERS,
    query: `SELECT name, age = age AS same
FROM users`,
  },
  'excluded-middle/null-unseen': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE age < 18 OR age >= 18`,
  },
  'contradiction/null-unseen': {
    setup: USERS,
    query: `SELECT name, age < 18 AND age >= 18 AS never
FROM users`,
  },
  'empty-range/null-unseen': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE age NOT BETWEEN 65 AND 18`,
  },
  'null-operand/two-valued-context': {
    setup: USERS,
    query: `SELECT name, id = 1 OR NULL AS chosen
FROM users`,
  },
  'null-safe-to-plain/never-null': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE age IS DISTINCT FROM 30`,
  },
  'not-in-with-null/unknown-as-false': {
    setup: USERS,
    query: `SELECT name, id NOT IN (1, NULL) AS other
FROM users`,
  },
  'drop-null-items/unknown-as-false': {
    setup: USERS,
    query: `SELECT name, id IN (1, NULL) AS chosen
FROM users`,
  },
  'intersect-in-lists/null-unseen': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE age NOT IN (1, 2) OR age NOT IN (3, 4)`,
  },
  'case-to-condition/null-unseen': {
    setup: USERS,
    query: `SELECT name,
  CASE WHEN age >= 18 THEN TRUE ELSE FALSE END AS adult
FROM users`,
  },
  'case-to-condition/cannot-fail': {
    setup: USERS,
    query: `SELECT CASE WHEN 10 / (id - 1) > 5 AND id > 1
  THEN TRUE ELSE FALSE END AS early
FROM users`,
  },
  'case-to-truth-test/cannot-fail': {
    setup: USERS,
    query: `SELECT CASE WHEN age > 0 AND 10 / (id - 2) < 0
  THEN TRUE ELSE FALSE END AS early
FROM users`,
  },
  'multiply-by-zero/never-null': {
    setup: USERS,
    query: `SELECT name, age * 0 AS zero
FROM users`,
  },
  'multiply-by-zero/whole-number': {
    setup: PRICES,
    query: `SELECT CAST(amount * 0 AS TEXT) AS zero
FROM prices`,
  },
  'neutral-operand/same-form': {
    setup: PRICES,
    query: `SELECT CAST(amount + 0.000 AS TEXT) AS shown
FROM prices`,
  },
  'propagate-equality/null-unseen': {
    setup: USERS,
    query: `SELECT name FROM users
WHERE NOT (age = 30 AND age > 40)`,
  },
  'propagate-equality/equal-is-identical': {
    setup: PRICES,
    query: `SELECT amount FROM prices
WHERE amount = 1.5
  AND CAST(amount AS TEXT) = '1.50'`,
  },
  'propagate-equality/cannot-fail': {
    setup: USERS,
    query: `SELECT name, 10 / id > 1 AND id = 0 AS never
FROM users`,
  },
  'factor-or/cannot-fail': {
    setup: USERS,
    query: `SELECT (age > 0 AND 90 / age = 3)
  OR (id = 1 AND 90 / age = 3) AS third
FROM users`,
  },
};
