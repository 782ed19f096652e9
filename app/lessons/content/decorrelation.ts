import type { Lesson } from '../lesson.ts';
import { SHOP } from './shop.ts';

export const decorrelation: Lesson = {
  id: 'decorrelation',
  title: 'Decorrelation and the COUNT bug',
  traps: [15],
  intro:
    'This subquery is correlated: it reads `c.id`, so it has another answer for each customer. Who has fewer than two orders?',
  setup: SHOP,
  query: `SELECT name
FROM customers c
WHERE (
  SELECT COUNT(*) FROM orders o
  WHERE o.customer_id = c.id
) < 2`,
  rows: [['Bo'], ['Cy']],
  rowCounts: {
    written: { Aggregate: { count: 3, runs: 3 } },
    optimized: { Aggregate: 2, LeftJoin: 3 },
  },
  candidates: {
    query:
      'SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id) AS "COUNT(*)", (SELECT COUNT(*) FROM orders o WHERE o.customer_id = c.id) < 2 AS "COUNT(*) < 2" FROM customers c',
    given: 1,
    table: 'customers',
  },
  explanation: [
    'As written, the Aggregate runs 3 times, once a customer. The optimizer decorrelates it: it runs once, grouped by `customer_id`, and is joined to the customers.',
    'That gives only 2 groups, as Cy has no orders. The left join pads Cy’s count with NULL, where the subquery gave 0. So the plan repairs it with `COALESCE(count, 0)`.',
  ],
  experiments: [
    {
      ask: 'Run it with a model of the COUNT bug, which leaves out the repair.',
      options: { bugs: ['count-bug'] },
      outcome: 'Cy’s count is NULL, `NULL < 2` is UNKNOWN, and Cy is lost.',
      rows: [['Bo'], ['Cy']],
      wrongRows: [['Bo']],
    },
    {
      ask: 'Ask for each customer’s largest order instead.',
      query: `SELECT name, (
  SELECT MAX(total) FROM orders o
  WHERE o.customer_id = c.id
) AS largest
FROM customers c`,
      outcome:
        'The plan has the same left join, and needs no repair. `MAX` of no rows is NULL, just as the padding is.',
      rows: [
        ['Ada', '50'],
        ['Bo', '10'],
        ['Cy', null],
      ],
      rowCounts: { optimized: { LeftJoin: 3 } },
    },
  ],
  exercise: {
    task: 'Be the optimizer. With no subquery, list each customer’s `id` and their number of orders, which may be 0.',
    hint: 'Join first and group afterwards. A padded row must not be counted.',
    forbids: ['subquery'],
    answer: `SELECT c.id, COUNT(o.id)
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY c.id`,
    alsoRight:
      'SELECT c.id, COUNT(*) FILTER (WHERE total IS NOT NULL) FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id GROUP BY c.id',
    mistake:
      'SELECT c.id, COUNT(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id',
  },
  shows: 'plans',
};
