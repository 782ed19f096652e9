/** Golden cases for the rules that move joins, aggregates, LIMITs and windows. */
import type { GoldenCases } from './harness.ts';

export const MOVE_CASES: GoldenCases = {
  'inner-join-before-outer-join': [
    {
      name: 'the inner join is linked to the left side',
      sql: 'SELECT name, total, pin FROM users u LEFT JOIN orders o ON o.user_id = u.id JOIN lockers l ON l.id = u.id',
      fires: true,
      rows: [
        ['Ada', '5', '4821'],
        ['Ada', null, '4821'],
        ['Bo', null, null],
        ['Cy', null, null],
      ],
    },
    {
      name: 'its condition reads the padded side too',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id JOIN lockers l ON l.id = u.id AND (total IS NULL OR total > pin)',
      fires: false,
      rows: [
        ['Ada', null],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'nest-outer-join': [
    {
      name: 'a lookup that no padded row can meet',
      sql: 'SELECT name, pin FROM users u LEFT JOIN orders o ON o.user_id = u.id LEFT JOIN lockers l ON l.id = o.user_id',
      fires: true,
      rows: [
        ['Ada', '4821'],
        ['Ada', '4821'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
    {
      name: 'COALESCE gives a padded row a match',
      sql: 'SELECT name, pin FROM users u LEFT JOIN orders o ON o.user_id = u.id LEFT JOIN lockers l ON l.id = COALESCE(o.user_id, 1)',
      fires: false,
      rows: [
        ['Ada', '4821'],
        ['Ada', '4821'],
        ['Bo', '4821'],
        ['Cy', '4821'],
      ],
    },
  ],
  'unnest-outer-join': [
    {
      name: 'the nested join can multiply rows',
      sql: 'SELECT l.id, total FROM lockers l LEFT JOIN (users u LEFT JOIN orders o ON o.user_id = u.id) ON u.id = l.id',
      fires: true,
      rows: [
        ['1', '5'],
        ['1', null],
        ['2', null],
        ['3', null],
      ],
    },
    {
      name: 'a nested inner join would drop the padded rows',
      sql: 'SELECT l.id, total FROM lockers l LEFT JOIN (users u JOIN orders o ON o.user_id = u.id) ON u.id = l.id',
      fires: false,
      rows: [
        ['1', '5'],
        ['1', null],
        ['2', null],
        ['3', null],
      ],
    },
  ],
  'top-one-window-to-aggregate': [
    {
      name: 'the key is never NULL',
      sql: 'SELECT user_id, id, total FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY id DESC) AS place FROM orders) o WHERE place = 1',
      fires: true,
      rows: [
        ['1', '11', null],
        [null, '12', '0'],
      ],
    },
    {
      name: 'NULLs come last, and only the key is read',
      sql: 'SELECT user_id, total FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY total) AS place FROM orders) o WHERE place < 2',
      fires: true,
      rows: [
        ['1', '5'],
        [null, '0'],
      ],
    },
    {
      name: 'under DESC a NULL comes first',
      sql: 'SELECT user_id, total FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY total DESC) AS place FROM orders) o WHERE place = 1',
      fires: false,
      rows: [
        ['1', null],
        [null, '0'],
      ],
    },
  ],
  'top-one-window-to-null-safe-aggregate': [
    {
      name: 'a NULL key comes first',
      sql: 'SELECT id, place FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY total DESC) AS place FROM orders) o WHERE place = 1',
      fires: true,
      rows: [
        ['11', '1'],
        ['12', '1'],
      ],
    },
    {
      name: 'RANK is 1 for all rows that tie',
      sql: 'SELECT id FROM (SELECT *, RANK() OVER (PARTITION BY user_id ORDER BY id > 0) AS place FROM orders) o WHERE place = 1',
      fires: false,
      rows: [['10'], ['11'], ['12']],
    },
    {
      name: 'an aggregate of no rows would give a row',
      sql: 'SELECT id FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY total) AS place FROM orders) o WHERE place = 1',
      fires: false,
      rows: [['12']],
    },
  ],
  'push-aggregate-through-outer-join': [
    {
      name: 'each group is one user',
      sql: 'SELECT u.id, SUM(total) FROM users u LEFT JOIN orders o ON o.user_id = u.id GROUP BY u.id',
      fires: true,
      rows: [
        ['1', '5'],
        ['2', null],
        ['3', null],
      ],
    },
    {
      name: 'DISTINCT is a grouping too',
      sql: 'SELECT DISTINCT u.id, name FROM users u LEFT JOIN orders o ON o.user_id = u.id',
      fires: true,
      rows: [
        ['1', 'Ada'],
        ['2', 'Bo'],
        ['3', 'Cy'],
      ],
    },
    {
      name: 'the NULLs of a UNIQUE column form one group',
      sql: 'SELECT pin, SUM(total) FROM lockers l LEFT JOIN orders o ON o.user_id = l.id GROUP BY pin',
      fires: false,
      rows: [
        ['4821', '5'],
        [null, null],
      ],
    },
  ],
  'push-count-through-outer-join': [
    {
      name: 'a padded row is a row, but has no value',
      sql: 'SELECT u.id, COUNT(*), COUNT(total) FROM users u LEFT JOIN orders o ON o.user_id = u.id GROUP BY u.id',
      fires: true,
      rows: [
        ['1', '2', '1'],
        ['2', '1', '0'],
        ['3', '1', '0'],
      ],
    },
    {
      name: 'with no join key, an empty side would count 0',
      sql: 'SELECT u.id, COUNT(*) FROM users u LEFT JOIN orders o ON total > 99 GROUP BY u.id',
      fires: false,
      rows: [
        ['1', '1'],
        ['2', '1'],
        ['3', '1'],
      ],
    },
  ],
  'pre-aggregate-join': [
    {
      name: 'below an inner join',
      sql: 'SELECT name, COUNT(*), MAX(total) FROM users u JOIN orders o ON o.user_id = u.id GROUP BY name',
      fires: true,
      rows: [['Ada', '2', '5']],
    },
    {
      name: 'below a left join, whose padded rows count 0',
      sql: 'SELECT name, COUNT(total) FROM users u LEFT JOIN orders o ON o.user_id = u.id GROUP BY name',
      fires: true,
      rows: [
        ['Ada', '1'],
        ['Bo', '0'],
        ['Cy', '0'],
      ],
    },
    {
      name: 'COUNT(*) counts the padded rows',
      sql: 'SELECT COUNT(*) FROM users u LEFT JOIN orders o ON o.user_id = u.id',
      fires: false,
      rows: [['4']],
    },
  ],
  'push-limit-through-join': [
    {
      name: 'a left join keeps every left row',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id ORDER BY name DESC LIMIT 2',
      fires: true,
      rows: [
        ['Cy', null],
        ['Bo', null],
      ],
    },
    {
      name: 'the first sort key is unique',
      sql: 'SELECT name, total FROM users u LEFT JOIN orders o ON o.user_id = u.id ORDER BY u.id, total LIMIT 1',
      fires: true,
      rows: [['Ada', '5']],
    },
    {
      name: 'an inner join drops the first rows',
      sql: 'SELECT name FROM users u JOIN orders o ON o.user_id = u.id ORDER BY name DESC LIMIT 1',
      fires: false,
      rows: [['Ada']],
    },
  ],
  'push-offset-limit-through-join': [
    {
      name: 'the skipped rows are kept below the join',
      sql: 'SELECT name FROM users u LEFT JOIN orders o ON o.user_id = u.id ORDER BY name LIMIT 1 OFFSET 1',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'the order comes from the padded side',
      sql: 'SELECT total FROM users u LEFT JOIN orders o ON o.user_id = u.id ORDER BY total LIMIT 1 OFFSET 1',
      fires: false,
      rows: [[null]],
    },
  ],
  'push-limit-through-union': [
    {
      name: 'each input keeps its first rows',
      sql: 'SELECT age FROM users UNION ALL SELECT total FROM orders ORDER BY 1 LIMIT 2',
      fires: true,
      rows: [['0'], ['0']],
    },
    {
      name: 'UNION drops duplicates',
      sql: 'SELECT age FROM users UNION SELECT total FROM orders ORDER BY 1 LIMIT 2',
      fires: false,
      rows: [['0'], ['5']],
    },
  ],
  'push-offset-limit-through-union': [
    {
      name: 'each input keeps the skipped rows too',
      sql: 'SELECT age FROM users UNION ALL SELECT total FROM orders ORDER BY 1 LIMIT 1 OFFSET 1',
      fires: true,
      rows: [['0']],
    },
    {
      name: 'an OFFSET alone cuts nothing',
      sql: 'SELECT age FROM users UNION ALL SELECT total FROM orders ORDER BY 1 OFFSET 4',
      fires: false,
      rows: [[null], [null]],
    },
  ],
};
