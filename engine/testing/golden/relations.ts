/** Golden cases for the rules on joins, set operations, aggregates and projections. */
import type { GoldenCases } from './harness.ts';

export const RELATION_CASES: GoldenCases = {
  'propagate-empty': [
    {
      name: 'a left join with nothing to match',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON FALSE',
      fires: true,
      rows: [
        ['Ada', null],
        ['Bo', null],
        ['Cy', null],
      ],
    },
    {
      name: 'a full join keeps both sides',
      sql: 'SELECT name, total FROM users u FULL JOIN orders o ON FALSE',
      fires: false,
      rows: [
        [null, '5'],
        [null, null],
        [null, '0'],
        ['Ada', null],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'outer-join-to-inner': [
    {
      name: 'a comparison rejects padded rows',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE o.total > 0',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'COALESCE lets them through',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE COALESCE(o.total, 0) < 1',
      fires: false,
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
  ],
  'outer-join-to-inner-under-aggregate': [
    {
      name: 'SUM is NULL for a padded group',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id GROUP BY name HAVING SUM(total) > 1',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'COUNT is 0 for it',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id GROUP BY name HAVING COUNT(total) < 1',
      fires: false,
      rows: [['Bo'], ['Cy']],
    },
  ],
  'left-join-to-anti-join': [
    {
      name: 'only padding makes a key NULL',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE o.id IS NULL',
      fires: true,
      rows: [['Bo'], ['Cy']],
    },
    {
      name: 'a stored NULL looks the same',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id WHERE o.total IS NULL',
      fires: false,
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
  ],
  'reorder-joins': [
    {
      name: 'the first two tables are not linked',
      sql: 'SELECT name, pin, total FROM lockers l, orders o, users u WHERE l.id = u.id AND o.user_id = u.id',
      fires: true,
      rows: [
        ['Ada', '4821', '5'],
        ['Ada', '4821', null],
      ],
    },
    {
      name: 'each table is linked to the one before',
      sql: 'SELECT name, pin, total FROM lockers l, users u, orders o WHERE l.id = u.id AND o.user_id = u.id',
      fires: false,
      rows: [
        ['Ada', '4821', '5'],
        ['Ada', '4821', null],
      ],
    },
  ],
  'eliminate-left-join': [
    {
      name: 'a key matches at most once',
      sql: 'SELECT o.id FROM orders o LEFT JOIN users u ON u.id = o.user_id',
      fires: true,
      rows: [['10'], ['11'], ['12']],
    },
    {
      name: 'Ada has two orders',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id',
      fires: false,
      rows: [['Ada'], ['Ada'], ['Bo'], ['Cy']],
    },
  ],
  'eliminate-foreign-key-join': [
    {
      name: 'the NULL keys are gone',
      sql: 'SELECT o.id FROM orders o JOIN users u ON u.id = o.user_id WHERE o.user_id > 0',
      fires: true,
      rows: [['10'], ['11']],
    },
    {
      name: 'no foreign key promises a match',
      sql: 'SELECT o.id FROM orders o JOIN users u ON u.id = o.total',
      fires: false,
      rows: [],
    },
  ],
  'except-to-negated-filter': [
    {
      name: 'the condition is never NULL',
      sql: 'SELECT id, age FROM users EXCEPT SELECT id, age FROM users WHERE id > 1',
      fires: true,
      rows: [['1', '30']],
    },
    {
      name: 'the condition is UNKNOWN for Bo',
      sql: 'SELECT id, age FROM users EXCEPT SELECT id, age FROM users WHERE age > 18',
      fires: false,
      rows: [
        ['3', '0'],
        ['2', null],
      ],
    },
  ],
  'except-to-filter': [
    {
      name: 'Bo stays',
      sql: 'SELECT id, age FROM users EXCEPT SELECT id, age FROM users WHERE age > 18',
      fires: true,
      rows: [
        ['3', '0'],
        ['2', null],
      ],
    },
    {
      name: 'both sides share a join and a filter',
      sql: 'SELECT total FROM orders o JOIN users u ON u.id = o.user_id WHERE age > 18 EXCEPT SELECT total FROM orders o JOIN users u ON u.id = o.user_id WHERE age > 18 AND total > 1',
      fires: true,
      rows: [[null]],
    },
    {
      name: 'the condition reads a column that is not selected',
      sql: 'SELECT user_id FROM orders EXCEPT SELECT user_id FROM orders WHERE total > 1',
      fires: false,
      rows: [[null]],
    },
  ],
  'set-operation-to-join': [
    {
      name: 'one side is never NULL',
      sql: 'SELECT user_id FROM orders INTERSECT SELECT id FROM users',
      fires: true,
      rows: [['1']],
    },
    {
      name: 'EXCEPT keeps the NULL that nothing matches',
      sql: 'SELECT user_id FROM orders EXCEPT SELECT id FROM users',
      fires: true,
      rows: [[null]],
    },
    {
      name: 'both sides hold a NULL',
      sql: 'SELECT age FROM users INTERSECT SELECT total FROM orders',
      fires: false,
      rows: [[null], ['0']],
    },
  ],
  'set-operation-to-null-safe-join': [
    {
      name: 'NULL takes NULL away',
      sql: 'SELECT age FROM users EXCEPT SELECT total FROM orders',
      fires: true,
      rows: [['30']],
    },
    {
      name: 'ALL counts duplicates',
      sql: 'SELECT user_id FROM orders EXCEPT ALL SELECT id FROM users',
      fires: false,
      rows: [[null], ['1']],
    },
  ],
  'drop-distinct': [
    {
      name: 'a primary key is selected',
      sql: 'SELECT DISTINCT id, age FROM users',
      fires: true,
      rows: [
        ['3', '0'],
        ['1', '30'],
        ['2', null],
      ],
    },
    {
      name: 'a filter drops the NULLs of a UNIQUE column',
      sql: 'SELECT DISTINCT pin FROM lockers WHERE pin > 0',
      fires: true,
      rows: [['4821']],
    },
    {
      name: 'UNIQUE allows many NULLs',
      sql: 'SELECT DISTINCT pin FROM lockers',
      fires: false,
      rows: [[null], ['4821']],
    },
  ],
  'count-to-count-star': [
    {
      name: 'a NOT NULL column',
      sql: 'SELECT COUNT(name) FROM users',
      fires: true,
      rows: [['3']],
    },
    {
      name: 'a key that an outer join pads',
      sql: 'SELECT COUNT(o.id), COUNT(*) FROM users u LEFT JOIN orders o ON o.user_id = u.id',
      fires: false,
      rows: [['2', '4']],
    },
  ],
  'drop-aggregate-distinct': [
    {
      name: 'MAX ignores repeats',
      sql: 'SELECT MAX(DISTINCT user_id) FROM orders',
      fires: true,
      rows: [['1']],
    },
    {
      name: 'SUM does not',
      sql: 'SELECT SUM(DISTINCT user_id) FROM orders',
      fires: false,
      rows: [['1']],
    },
  ],
  'constant-out-of-sum': [
    {
      name: 'every row has a value',
      sql: 'SELECT user_id, SUM(id - 10) AS n FROM orders GROUP BY user_id',
      fires: true,
      rows: [
        [null, '2'],
        ['1', '1'],
      ],
    },
    {
      name: 'no row passes the FILTER',
      sql: 'SELECT SUM(amount + 0.125) FILTER (WHERE amount > 9) AS n, SUM(1 + amount) AS m FROM prices',
      fires: true,
      rows: [[null, '5.00']],
    },
    {
      name: 'SUM skips a NULL',
      sql: 'SELECT SUM(total + 100) AS n FROM orders',
      fires: false,
      rows: [['205']],
    },
  ],
  'merge-projections': [
    {
      name: 'two in a row',
      sql: 'SELECT NOT adult AS minor FROM (SELECT age > 18 AS adult FROM users) u',
      fires: true,
      rows: [['f'], [null], ['t']],
    },
    {
      name: 'a DISTINCT stands between them',
      sql: 'SELECT NOT big AS small FROM (SELECT DISTINCT id > 10 AS big FROM orders) o',
      fires: false,
      rows: [['t'], ['f']],
    },
  ],
  'prune-columns': [
    {
      name: 'a column that nothing reads',
      sql: 'SELECT name FROM (SELECT name, age FROM users ORDER BY id LIMIT 2) u',
      fires: true,
      rows: [['Ada'], ['Bo']],
    },
    {
      name: 'the filter reads what the result does not',
      sql: 'SELECT name FROM users WHERE age > 18',
      fires: false,
      rows: [['Ada']],
    },
  ],
};
