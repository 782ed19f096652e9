import type { Lesson } from '../lesson.ts';

export const onOrWhere: Lesson = {
  id: 'on-or-where',
  title: 'ON or WHERE?',
  traps: [11],
  intro: 'We want every customer, and beside each their orders over 30, if they have any.',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, total integer);
INSERT INTO orders VALUES (10, 1, 50), (11, 2, 20);`,
  query: `SELECT name, o.total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE o.total > 30`,
  rows: [['Ada', '50']],
  candidates: {
    query:
      'SELECT name, o.total AS "o.total", o.total > 30 AS "o.total > 30" FROM customers c LEFT JOIN orders o ON o.customer_id = c.id',
    given: 1,
    table: 'customers',
  },
  explanation: [
    '`WHERE` runs after the join. Cy’s padded row makes the test UNKNOWN and is dropped, so the left join has become an inner join.',
    '`ON` decides what counts as a match. `WHERE` decides which rows survive. In the same way, an expression means one thing before the padding and another after it.',
  ],
  experiments: [
    {
      ask: 'Add `OR o.total IS NULL`.',
      query: `SELECT name, o.total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE o.total > 30 OR o.total IS NULL`,
      outcome: 'Cy is back, but Bo is still lost. Bo had a match, so that row was never padded.',
      rows: [
        ['Ada', '50'],
        ['Cy', null],
      ],
    },
    {
      ask: 'Move `COALESCE(total, 0)` into a subquery under the join. Does Cy get a 0?',
      query: `SELECT name, o.total
FROM customers c
LEFT JOIN (
  SELECT customer_id, COALESCE(total, 0) AS total
  FROM orders
) o ON o.customer_id = c.id`,
      outcome:
        'No. The padding comes later, and covers computed columns and constants too. Put `COALESCE` in the outer select list.',
      rows: [
        ['Ada', '50'],
        ['Bo', '20'],
        ['Cy', null],
      ],
    },
  ],
  exercise: {
    task: 'List `name` and `total` for each order over 30. A customer who has no such order appears once, with a NULL total.',
    hint: 'Make the size of the order a part of what counts as a match.',
    answer: `SELECT name, o.total FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id AND o.total > 30`,
    alsoRight:
      'SELECT name, total FROM (SELECT * FROM orders WHERE total > 30) o RIGHT JOIN customers c ON c.id = o.customer_id',
    mistake:
      'SELECT name, o.total FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.total > 30 OR o.total IS NULL',
  },
};
