/** Golden cases for the rules that move, merge and drop filters. */
import type { GoldenCases } from './harness.ts';

export const FILTER_CASES: GoldenCases = {
  'drop-true-filter': [
    {
      name: 'a constant condition',
      sql: 'SELECT name FROM users WHERE 1 < 2',
      fires: true,
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
    {
      name: 'NULL is not TRUE',
      sql: 'SELECT name FROM users WHERE NULL',
      fires: false,
      rows: [],
    },
  ],
  'merge-filters': [
    {
      name: 'a join between them is removed',
      sql: 'SELECT o.id FROM orders o LEFT JOIN users u ON u.id = o.user_id WHERE total > 0 AND 10 / total = 2',
      fires: true,
      rows: [['10']],
    },
    {
      name: 'a LIMIT stands between them',
      sql: 'SELECT name FROM (SELECT * FROM users WHERE id > 1 ORDER BY id LIMIT 1) u WHERE age = 0',
      fires: false,
      rows: [],
    },
  ],
  'push-filter-through-project': [
    {
      name: 'a computed column',
      sql: 'SELECT name FROM (SELECT name, age > 18 AS adult FROM users) u WHERE adult',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'a LIMIT stands between them',
      sql: 'SELECT name FROM (SELECT name, age > 18 AS adult FROM users ORDER BY id DESC LIMIT 1) u WHERE adult',
      fires: false,
      rows: [],
    },
  ],
  'filter-into-join': [
    {
      name: 'a comma join',
      sql: 'SELECT name, total FROM users u, orders o WHERE o.user_id = u.id',
      fires: true,
      rows: [
        ['Ada', '5'],
        ['Ada', null],
      ],
    },
    {
      name: 'ON and WHERE differ in a left join',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE o.total IS DISTINCT FROM u.age',
      fires: false,
      rows: [
        ['Ada', '5'],
        ['Ada', null],
        ['Cy', null],
      ],
    },
  ],
  'push-filter-through-join': [
    {
      name: 'the preserved side',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE age >= 0',
      fires: true,
      rows: [
        ['Ada', '5'],
        ['Ada', null],
        ['Cy', null],
      ],
    },
    {
      name: 'the padded side',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE o.total IS NULL',
      fires: false,
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
  ],
  'push-join-condition': [
    {
      name: 'the padded side',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id AND o.total > 1',
      fires: true,
      rows: [
        ['Ada', '5'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
    {
      name: 'the preserved side',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id AND u.age < 18',
      fires: false,
      rows: [
        ['Bo', null],
        ['Ada', null],
        ['Cy', null],
      ],
    },
  ],
  'push-filter-through-aggregate': [
    {
      name: 'a test of the key',
      sql: 'SELECT user_id, COUNT(*) FROM orders GROUP BY user_id HAVING user_id IS NULL',
      fires: true,
      rows: [[null, '1']],
    },
    {
      name: 'ROLLUP makes NULLs of its own',
      sql: 'SELECT user_id, COUNT(*) FROM orders GROUP BY ROLLUP (user_id) HAVING user_id IS NULL',
      fires: false,
      rows: [
        [null, '3'],
        [null, '1'],
      ],
    },
  ],
  'push-filter-through-window': [
    {
      name: 'whole partitions',
      sql: 'SELECT id, n FROM (SELECT id, user_id, COUNT(*) OVER (PARTITION BY user_id) AS n FROM orders) o WHERE user_id = 1',
      fires: true,
      rows: [
        ['10', '2'],
        ['11', '2'],
      ],
    },
    {
      name: 'part of a partition',
      sql: 'SELECT id, n FROM (SELECT id, COUNT(*) OVER (PARTITION BY user_id) AS n FROM orders) o WHERE id = 10',
      fires: false,
      rows: [['10', '2']],
    },
  ],
  'push-filter-through-distinct': [
    {
      name: 'plain DISTINCT',
      sql: 'SELECT user_id FROM (SELECT DISTINCT user_id FROM orders) o WHERE user_id > 0',
      fires: true,
      rows: [['1']],
    },
    {
      name: 'DISTINCT ON picks by another column',
      sql: 'SELECT id FROM (SELECT DISTINCT ON (user_id) id FROM orders ORDER BY user_id, id) o WHERE id > 10',
      fires: false,
      rows: [['12']],
    },
  ],
  'push-filter-through-set-operation': [
    {
      name: 'both inputs of a union',
      sql: 'SELECT n FROM (SELECT age AS n FROM users UNION SELECT total FROM orders) t WHERE n IS NULL',
      fires: true,
      rows: [[null]],
    },
    {
      name: 'a division would meet a row that EXCEPT removes',
      sql: 'SELECT n FROM (SELECT age AS n FROM users EXCEPT ALL SELECT total FROM orders) t WHERE 90 / n = 3',
      fires: false,
      rows: [['30']],
    },
  ],
  'push-filter-into-recursion': [
    {
      name: 'a column that is handed on',
      sql: 'WITH RECURSIVE t(n, age) AS (SELECT 1, age FROM users UNION ALL SELECT n + 1, age FROM t WHERE n < 2) SELECT n FROM t WHERE age > 18',
      fires: true,
      rows: [['1'], ['2']],
    },
    {
      name: 'a column that changes',
      sql: 'WITH RECURSIVE t(n, age) AS (SELECT 1, age FROM users UNION ALL SELECT n + 1, age FROM t WHERE n < 2) SELECT age FROM t WHERE n = 2',
      fires: false,
      rows: [['30'], [null], ['0']],
    },
    {
      name: 'a work table that is read twice',
      sql: 'WITH RECURSIVE r(a, b) AS (VALUES (1, 2), (2, 3) UNION (WITH w AS (SELECT * FROM r) SELECT x.a, y.b FROM w x JOIN w y ON x.b = y.a)) SELECT b FROM r WHERE a = 1',
      fires: false,
      rows: [['2'], ['3']],
    },
  ],
  'infer-not-null-keys': [
    {
      name: 'a NULL key matches nothing',
      sql: 'SELECT name, o.id FROM users u JOIN orders o ON o.total = u.age',
      fires: true,
      rows: [['Cy', '12']],
    },
    {
      name: 'a null-safe key matches NULL',
      sql: 'SELECT name, o.id FROM users u JOIN orders o ON o.total IS NOT DISTINCT FROM u.age',
      fires: false,
      rows: [
        ['Bo', '11'],
        ['Cy', '12'],
      ],
    },
  ],
};
