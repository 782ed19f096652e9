/** Golden cases for the rules on AND, OR, NOT, comparisons and IN lists. */
import type { GoldenCases } from './harness.ts';

export const CONDITION_CASES: GoldenCases = {
  'boolean-constants': [
    {
      name: 'FALSE decides an AND, even against NULL',
      sql: 'SELECT name, age > 18 AND FALSE AS never FROM users',
      fires: true,
      rows: [
        ['Ada', 'f'],
        ['Bo', 'f'],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'FALSE drops out of an OR',
      sql: 'SELECT name, age > 18 OR FALSE AS adult FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'NULL is neither',
      sql: 'SELECT name, age > 18 AND NULL AS unsure FROM users',
      fires: false,
      rows: [
        ['Ada', null],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
  ],
  'null-operand': [
    {
      name: 'a filter reads NULL as FALSE',
      sql: 'SELECT name FROM users WHERE id = 1 OR NULL',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'under NOT it reads NULL as TRUE',
      sql: 'SELECT name FROM users WHERE NOT (id = 1 AND NULL)',
      fires: true,
      rows: [['Bo'], ['Cy']],
    },
    {
      name: 'IS NULL can see the difference',
      sql: 'SELECT name FROM users WHERE (id = 1 OR NULL) IS NULL',
      fires: false,
      rows: [['Bo'], ['Cy']],
    },
  ],
  'repeated-operand': [
    {
      name: 'the same test twice',
      sql: 'SELECT name, age > 18 OR id = 3 OR age > 18 AS chosen FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 't'],
      ],
    },
    {
      name: 'two different tests',
      sql: 'SELECT name FROM users WHERE age > 18 OR age > 19',
      fires: false,
      rows: [['Ada']],
    },
  ],
  'factor-or': [
    {
      name: 'both alternatives hold the join key',
      sql: 'SELECT name FROM users u, orders o WHERE (o.user_id = u.id AND total > 1) OR (o.user_id = u.id AND age < 18)',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'one alternative absorbs the other',
      sql: 'SELECT name, age > 18 OR (age > 18 AND id = 2) AS adult FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'a division would lose its shield',
      sql: 'SELECT name, (age > 0 AND 90 / age = 3) OR (id = 1 AND 90 / age = 3) AS third FROM users',
      fires: false,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
  ],
  'excluded-middle': [
    {
      name: 'a key is never NULL',
      sql: 'SELECT name FROM users WHERE id < 2 OR NOT id < 2',
      fires: true,
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
    {
      name: 'Bo is neither under nor over 18',
      sql: 'SELECT name FROM users WHERE age < 18 OR age >= 18',
      fires: false,
      rows: [['Ada'], ['Cy']],
    },
  ],
  contradiction: [
    {
      name: 'a filter drops UNKNOWN too',
      sql: 'SELECT name FROM users WHERE age < 18 AND NOT age < 18',
      fires: true,
      rows: [],
    },
    {
      name: 'NOT shows the UNKNOWN',
      sql: 'SELECT name FROM users WHERE NOT (age < 18 AND NOT age < 18)',
      fires: false,
      rows: [['Ada'], ['Cy']],
    },
  ],
  'empty-range': [
    {
      name: 'the bounds cross',
      sql: 'SELECT name FROM users WHERE age BETWEEN 65 AND 18',
      fires: true,
      rows: [],
    },
    {
      name: 'the bounds meet',
      sql: 'SELECT name FROM users WHERE age >= 30 AND 30 >= age',
      fires: false,
      rows: [['Ada']],
    },
    {
      name: 'a select list shows the UNKNOWN',
      sql: 'SELECT name, age > 65 AND age < 18 AS never FROM users',
      fires: false,
      rows: [
        ['Ada', 'f'],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
  ],
  'absorb-not': [
    {
      name: 'NOT of a comparison',
      sql: 'SELECT name, NOT age < 18 AS adult FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'LIKE has no opposite operator',
      sql: "SELECT name FROM users WHERE NOT name LIKE 'A%'",
      fires: false,
      rows: [['Bo'], ['Cy']],
    },
  ],
  'compare-with-truth': [
    {
      name: '= FALSE is NOT',
      sql: 'SELECT name, (age > 18) = FALSE AS minor FROM users',
      fires: true,
      rows: [
        ['Ada', 'f'],
        ['Bo', null],
        ['Cy', 't'],
      ],
    },
    {
      name: 'IS FALSE is never NULL',
      sql: 'SELECT name, (age > 18) IS FALSE AS minor FROM users',
      fires: false,
      rows: [
        ['Ada', 'f'],
        ['Bo', 'f'],
        ['Cy', 't'],
      ],
    },
  ],
  'self-comparison': [
    {
      name: 'a key equals itself',
      sql: 'SELECT name, id = id AS same FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', 't'],
        ['Cy', 't'],
      ],
    },
    {
      name: 'NULL is not distinct from itself',
      sql: 'SELECT name, age IS NOT DISTINCT FROM age AS same FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', 't'],
        ['Cy', 't'],
      ],
    },
    {
      name: 'a key that an outer join pads',
      sql: 'SELECT name, o.id = o.id AS same FROM users u LEFT JOIN orders o ON o.user_id = u.id',
      fires: false,
      rows: [
        ['Ada', 't'],
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'self-equality-to-null-test': [
    {
      name: 'in a filter',
      sql: 'SELECT name FROM users WHERE age = age',
      fires: true,
      rows: [['Ada'], ['Cy']],
    },
    {
      name: 'under NOT',
      sql: 'SELECT name FROM users WHERE NOT (age = age AND id > 0)',
      fires: false,
      rows: [],
    },
  ],
  'distinct-from-null': [
    {
      name: 'the null-safe comparison finds NULL',
      sql: 'SELECT name FROM users WHERE age IS NOT DISTINCT FROM NULL',
      fires: true,
      rows: [['Bo']],
    },
    {
      name: 'the plain one does not',
      sql: 'SELECT name FROM users WHERE age = NULL',
      fires: false,
      rows: [],
    },
  ],
  'null-safe-to-plain': [
    {
      name: 'one side is a key',
      sql: 'SELECT name FROM users u JOIN orders o ON o.user_id IS NOT DISTINCT FROM u.id',
      fires: true,
      rows: [['Ada'], ['Ada']],
    },
    {
      name: 'both sides may be NULL',
      sql: 'SELECT name FROM users u JOIN orders o ON o.total IS NOT DISTINCT FROM u.age',
      fires: false,
      rows: [['Bo'], ['Cy']],
    },
    {
      name: 'FALSE shields a division, and UNKNOWN would not',
      sql: 'SELECT name, (age IS NOT DISTINCT FROM 30 AND 10 / (id - 2) < 0) IS TRUE AS first FROM users',
      fires: false,
      rows: [
        ['Ada', 't'],
        ['Bo', 'f'],
        ['Cy', 'f'],
      ],
    },
  ],
  'not-in-with-null': [
    {
      name: 'as a filter it keeps nothing',
      sql: 'SELECT name FROM users WHERE id NOT IN (1, NULL)',
      fires: true,
      rows: [],
    },
    {
      name: 'as a value it may be NULL',
      sql: 'SELECT name, id NOT IN (1, NULL) AS other FROM users',
      fires: false,
      rows: [
        ['Ada', 'f'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'drop-null-items': [
    {
      name: 'IN as a filter',
      sql: 'SELECT name FROM users WHERE id IN (1, 2, NULL)',
      fires: true,
      rows: [['Ada'], ['Bo']],
    },
    {
      name: 'NOT IN as a filter',
      sql: 'SELECT name FROM users WHERE id NOT IN (1, 2, NULL)',
      fires: false,
      rows: [],
    },
  ],
  'intersect-in-lists': [
    {
      name: 'common items are exact anywhere',
      sql: 'SELECT name, age IN (0, 1, 30) AND age IN (0, 2, 30) AS both_lists FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 't'],
      ],
    },
    {
      name: 'disjoint lists in a filter',
      sql: 'SELECT name FROM users WHERE age IN (0, 1) AND age IN (29, 30)',
      fires: true,
      rows: [],
    },
    {
      name: 'disjoint NOT INs still drop NULL',
      sql: 'SELECT name FROM users WHERE age NOT IN (0, 1) OR age NOT IN (29, 30)',
      fires: false,
      rows: [['Ada'], ['Cy']],
    },
  ],
  'tidy-in-list': [
    {
      name: 'one item, written twice',
      sql: 'SELECT name, age IN (30, 30) AS thirty FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'two items',
      sql: 'SELECT name FROM users WHERE age IN (0, 30)',
      fires: false,
      rows: [['Ada'], ['Cy']],
    },
  ],
  'propagate-equality': [
    {
      name: 'the constant crosses a join',
      sql: 'SELECT total FROM users u JOIN orders o ON o.user_id = u.id WHERE u.id = 1 AND u.id < o.total',
      fires: true,
      rows: [['5']],
    },
    {
      name: 'two constants clash',
      sql: 'SELECT name FROM users WHERE age = 30 AND age = 0',
      fires: true,
      rows: [],
    },
    {
      name: 'under NOT',
      sql: 'SELECT name FROM users WHERE NOT (age = 30 AND age > 40)',
      fires: false,
      rows: [['Ada'], ['Cy']],
    },
    {
      name: '1.5 equals 1.50 but prints otherwise',
      sql: "SELECT amount FROM prices WHERE amount = 1.5 AND CAST(amount AS TEXT) = '1.50'",
      fires: false,
      rows: [['1.50']],
    },
  ],
};
