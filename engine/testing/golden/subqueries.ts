/** Golden cases for the rules on subqueries and lateral joins. */
import type { GoldenCases } from './harness.ts';

export const SUBQUERY_CASES: GoldenCases = {
  'bucketed-semi-join-to-left-join': [
    {
      name: 'the mark is only tested for TRUE',
      sql: 'SELECT badge FROM guests WHERE badge IN (SELECT badge FROM banned)',
      fires: true,
      rows: [['1']],
    },
    {
      name: 'NOT IN can see a NULL mark',
      sql: 'SELECT badge FROM guests WHERE badge NOT IN (SELECT badge FROM banned)',
      fires: false,
      rows: [],
    },
  ],
  'quantified-to-min-max': [
    {
      name: 'ANY as a filter',
      sql: 'SELECT name FROM users WHERE age > ANY (SELECT total FROM orders)',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'ALL over no rows is TRUE',
      sql: 'SELECT name FROM users WHERE age > ALL (SELECT id FROM orders WHERE id > 99)',
      fires: false,
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
  ],
  'quantified-to-counted-min-max': [
    {
      name: 'ALL over a NULL',
      sql: 'SELECT name, age > ALL (SELECT total FROM orders) AS top FROM users',
      fires: true,
      rows: [
        ['Ada', null],
        ['Bo', null],
        ['Cy', 'f'],
      ],
    },
    {
      name: 'equality has no extreme',
      sql: 'SELECT name, age = ANY (SELECT total FROM orders) AS found FROM users',
      fires: false,
      rows: [
        ['Ada', null],
        ['Bo', null],
        ['Cy', 't'],
      ],
    },
  ],
  'subquery-to-semi-join': [
    {
      name: 'IN as a value',
      sql: 'SELECT name, id IN (SELECT user_id FROM orders) AS buys FROM users',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
    {
      name: 'a CASE shields a division',
      sql: 'SELECT CASE WHEN id > 9 THEN age IN (SELECT 10 / total FROM orders) END AS found FROM users',
      fires: false,
      rows: [[null], [null], [null]],
    },
  ],
  'scalar-subquery-to-join': [
    {
      name: 'a correlated subquery',
      sql: 'SELECT o.id, (SELECT name FROM users u WHERE u.id = o.user_id) AS buyer FROM orders o',
      fires: true,
      rows: [
        ['10', 'Ada'],
        ['11', 'Ada'],
        ['12', null],
      ],
    },
    {
      name: 'an uncorrelated one runs once as it is',
      sql: 'SELECT name, (SELECT MAX(total) FROM orders) AS top FROM users',
      fires: false,
      rows: [
        ['Ada', '5'],
        ['Bo', '5'],
        ['Cy', '5'],
      ],
    },
  ],
  'mark-to-semi-join': [
    {
      name: 'IN as a filter',
      sql: 'SELECT name FROM users WHERE id IN (SELECT user_id FROM orders)',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'IN inside an OR',
      sql: 'SELECT name FROM users WHERE age = 0 OR id IN (SELECT user_id FROM orders)',
      fires: false,
      rows: [['Ada'], ['Cy']],
    },
  ],
  'mark-to-anti-join': [
    {
      name: 'NOT EXISTS is never NULL',
      sql: 'SELECT name FROM users u WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.user_id = u.id)',
      fires: true,
      rows: [['Bo'], ['Cy']],
    },
    {
      name: 'NOT IN over a NULL',
      sql: 'SELECT name FROM users WHERE id NOT IN (SELECT user_id FROM orders)',
      fires: false,
      rows: [],
    },
  ],
  'mark-to-null-aware-anti-join': [
    {
      name: 'NOT IN over a NULL',
      sql: 'SELECT name FROM users WHERE id NOT IN (SELECT user_id FROM orders)',
      fires: true,
      rows: [],
    },
    {
      name: 'the plain anti join will do',
      sql: 'SELECT name FROM users WHERE id NOT IN (SELECT user_id FROM orders WHERE user_id IS NOT NULL)',
      fires: false,
      rows: [['Bo'], ['Cy']],
    },
  ],
  'drop-null-awareness': [
    {
      name: 'one part of a row value is never NULL',
      sql: 'SELECT name FROM users WHERE (id, age) NOT IN (SELECT id, pin FROM lockers)',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'both parts may be NULL',
      sql: 'SELECT name FROM users WHERE (id, age) NOT IN (SELECT user_id, total FROM orders)',
      fires: false,
      rows: [],
    },
  ],
  'pull-lateral-project': [
    {
      name: 'the column is NULL when padded',
      sql: 'SELECT name, big FROM users u LEFT JOIN LATERAL (SELECT total > 1 AS big FROM orders o WHERE o.user_id = u.id) o ON TRUE',
      fires: true,
      rows: [
        ['Ada', 't'],
        ['Ada', null],
        ['Bo', null],
        ['Cy', null],
      ],
    },
    {
      name: 'COALESCE would fill the padding',
      sql: 'SELECT name, n FROM users u LEFT JOIN LATERAL (SELECT COALESCE(total, 0) AS n FROM orders o WHERE o.user_id = u.id) o ON TRUE',
      fires: false,
      rows: [
        ['Ada', '5'],
        ['Ada', '0'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'pull-correlated-filter': [
    {
      name: 'a correlated EXISTS',
      sql: 'SELECT name FROM users u WHERE EXISTS (SELECT 1 FROM orders o WHERE o.user_id = u.id AND total > 1)',
      fires: true,
      rows: [['Ada']],
    },
    {
      name: 'the filter is under a LIMIT',
      sql: 'SELECT name, o.id FROM users u, LATERAL (SELECT id FROM orders WHERE user_id = u.id ORDER BY id LIMIT 1) o',
      fires: false,
      rows: [['Ada', '10']],
    },
  ],
  'decorrelate-aggregate': [
    {
      name: 'SUM is NULL over no rows',
      sql: 'SELECT name, (SELECT SUM(total) FROM orders o WHERE o.user_id = u.id) AS spent FROM users u',
      fires: true,
      rows: [
        ['Ada', '5'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
    {
      name: 'COUNT is 0',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = u.id) AS n FROM users u',
      fires: false,
      rows: [
        ['Ada', '2'],
        ['Bo', '0'],
        ['Cy', '0'],
      ],
    },
  ],
  'decorrelate-count': [
    {
      name: 'a missing group counts as 0',
      sql: 'SELECT name, (SELECT COUNT(total) FROM orders o WHERE o.user_id = u.id) AS n FROM users u',
      fires: true,
      rows: [
        ['Ada', '1'],
        ['Bo', '0'],
        ['Cy', '0'],
      ],
    },
    {
      name: 'HAVING can remove the row',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = u.id HAVING COUNT(*) > 1) AS n FROM users u',
      fires: false,
      rows: [
        ['Ada', '2'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  'decorrelate-count-with-having': [
    {
      name: 'HAVING holds for a missing group',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = u.id HAVING COUNT(*) = 0) AS n FROM users u',
      fires: true,
      rows: [
        ['Ada', null],
        ['Bo', '0'],
        ['Cy', '0'],
      ],
    },
    {
      name: 'there is no HAVING',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = u.id) AS n FROM users u',
      fires: false,
      rows: [
        ['Ada', '2'],
        ['Bo', '0'],
        ['Cy', '0'],
      ],
    },
  ],
  'decorrelate-by-domain': [
    {
      name: 'an inequality on a key',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id < u.id) AS n FROM users u',
      fires: true,
      rows: [
        ['Ada', '0'],
        ['Bo', '2'],
        ['Cy', '2'],
      ],
    },
    {
      name: 'the outer column may be NULL',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.total < u.age OR o.total = 0) AS n FROM users u',
      fires: false,
      rows: [
        ['Ada', '2'],
        ['Bo', '1'],
        ['Cy', '1'],
      ],
    },
  ],
  'decorrelate-by-domain-null-safe': [
    {
      name: 'the outer NULL has a result too',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.total < u.age OR o.total = 0) AS n FROM users u',
      fires: true,
      rows: [
        ['Ada', '2'],
        ['Bo', '1'],
        ['Cy', '1'],
      ],
    },
    {
      name: 'an equality needs no domain',
      sql: 'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.total = u.age) AS n FROM users u',
      fires: false,
      rows: [
        ['Ada', '0'],
        ['Bo', '0'],
        ['Cy', '1'],
      ],
    },
  ],
};
