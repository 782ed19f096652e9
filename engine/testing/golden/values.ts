/** Golden cases for the rules on constants, CASE, COALESCE and arithmetic. */
import type { GoldenCases } from './harness.ts';

export const VALUE_CASES: GoldenCases = {
  'fold-constants': [
    {
      name: 'arithmetic and NULL',
      sql: 'SELECT name, age + NULL AS nothing FROM users WHERE id < 1 + 1',
      fires: true,
      rows: [['Ada', null]],
    },
    {
      name: 'a constant that fails, in a branch that is never taken',
      sql: 'SELECT CASE WHEN id > 9 THEN 1 / 0 END AS n FROM users',
      fires: false,
      rows: [[null], [null], [null]],
    },
  ],
  'fold-null-test': [
    {
      name: 'a NOT NULL column',
      sql: 'SELECT id FROM users WHERE name IS NOT NULL',
      fires: true,
      rows: [['1'], ['2'], ['3']],
    },
    {
      name: 'the same column, padded by a join',
      sql: 'SELECT o.id, name IS NULL AS orphan FROM orders o LEFT JOIN users u ON u.id = o.user_id',
      fires: false,
      rows: [
        ['10', 'f'],
        ['11', 'f'],
        ['12', 't'],
      ],
    },
  ],
  'dead-case-branches': [
    {
      name: 'NULL is never taken, and TRUE always',
      sql: 'SELECT CASE WHEN NULL THEN 1 WHEN age > 18 THEN 2 WHEN TRUE THEN 3 ELSE 4 END AS n FROM users',
      fires: true,
      rows: [['2'], ['3'], ['3']],
    },
    {
      name: 'every condition reads the row',
      sql: 'SELECT CASE WHEN age > 18 THEN 2 ELSE 3 END AS n FROM users',
      fires: false,
      rows: [['2'], ['3'], ['3']],
    },
  ],
  'case-to-condition': [
    {
      name: 'the condition is never NULL',
      sql: 'SELECT CASE WHEN id > 1 THEN TRUE ELSE FALSE END AS later FROM users',
      fires: true,
      rows: [['f'], ['t'], ['t']],
    },
    {
      name: 'a filter drops UNKNOWN anyway',
      sql: 'SELECT name FROM users WHERE CASE WHEN age > 18 THEN TRUE ELSE FALSE END',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'the ELSE keeps UNKNOWN rows',
      sql: 'SELECT name FROM users WHERE CASE WHEN age > 18 THEN FALSE ELSE TRUE END',
      fires: false,
      rows: [['Bo'], ['Cy']],
    },
  ],
  'case-to-truth-test': [
    {
      name: 'the condition may be NULL',
      sql: 'SELECT name, CASE WHEN age > 18 THEN TRUE ELSE FALSE END AS adult FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', 'f'],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'a missing ELSE is NULL',
      sql: 'SELECT name, CASE WHEN age > 18 THEN TRUE END AS adult FROM users',
      fires: false,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'tidy-coalesce': [
    {
      name: 'NULL, a repeat and nesting',
      sql: 'SELECT COALESCE(NULL, age, COALESCE(age, id)) AS n FROM users',
      fires: true,
      rows: [['30'], ['2'], ['0']],
    },
    {
      name: 'each argument counts',
      sql: 'SELECT COALESCE(age, id) AS n FROM users',
      fires: false,
      rows: [['30'], ['2'], ['0']],
    },
  ],
  'cut-coalesce': [
    {
      name: 'nothing after the key is reached',
      sql: 'SELECT COALESCE(age, id, 99) AS n FROM users',
      fires: true,
      rows: [['30'], ['2'], ['0']],
    },
    {
      name: 'a padded key needs its fallback',
      sql: 'SELECT COALESCE(o.id, 0) AS n FROM users u LEFT JOIN orders o ON o.user_id = u.id',
      fires: false,
      rows: [['10'], ['11'], ['0'], ['0']],
    },
  ],
  'multiply-by-zero': [
    {
      name: 'a whole number that is never NULL',
      sql: 'SELECT 0 * id AS zero FROM users',
      fires: true,
      rows: [['0'], ['0'], ['0']],
    },
    {
      name: 'NULL times zero is NULL',
      sql: 'SELECT age * 0 AS zero FROM users',
      fires: false,
      rows: [['0'], [null], ['0']],
    },
    {
      name: 'a numeric zero has a scale',
      sql: 'SELECT amount * 0 AS zero FROM prices',
      fires: false,
      rows: [['0.0'], ['0.00']],
    },
  ],
  'neutral-operand': [
    {
      name: 'NULL stays NULL',
      sql: 'SELECT (age + 0) * 1 AS age FROM users',
      fires: true,
      rows: [['30'], [null], ['0']],
    },
    {
      name: 'the constant adds decimal places',
      sql: 'SELECT amount * 1.0 AS amount FROM prices',
      fires: false,
      rows: [['1.50'], ['1.500']],
    },
    {
      name: '0 - x is not x',
      sql: 'SELECT 0 - age AS negated FROM users',
      fires: false,
      rows: [['-30'], [null], ['0']],
    },
  ],
  'propagate-literal': [
    {
      name: 'through an inner join',
      sql: 'SELECT name, tag FROM users u JOIN (SELECT DISTINCT user_id, 7 AS tag FROM orders) o ON o.user_id = u.id',
      fires: true,
      rows: [['Ada', '7']],
    },
    {
      name: 'through the padded side of a left join',
      sql: 'SELECT name, tag FROM users u LEFT JOIN (SELECT DISTINCT user_id, 7 AS tag FROM orders) o ON o.user_id = u.id',
      fires: false,
      rows: [
        ['Ada', '7'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
};
