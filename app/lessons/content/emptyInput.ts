import type { Lesson } from '../lesson.ts';

export const emptyInput: Lesson = {
  id: 'empty-input',
  title: 'The sum of nothing',
  traps: [14, 15],
  intro: 'Who has spent less than 30? Cy has never ordered.',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, total integer);
INSERT INTO orders VALUES (10, 1, 50), (11, 2, 20);`,
  query: `SELECT name
FROM customers c
WHERE (
  SELECT SUM(total) FROM orders
  WHERE customer_id = c.id
) < 30`,
  rows: [['Bo']],
  candidates: {
    query:
      'SELECT name, (SELECT SUM(total) FROM orders WHERE customer_id = c.id) AS "SUM(total)", (SELECT SUM(total) FROM orders WHERE customer_id = c.id) < 30 AS "SUM(total) < 30" FROM customers c',
    given: 1,
    table: 'customers',
  },
  explanation: [
    'Over no rows, `SUM` is NULL, not 0. `COUNT` is the exception: it gives 0.',
    'An aggregate without `GROUP BY` always returns one row. With `GROUP BY`, no rows make no groups. And a subquery that returns no row counts as NULL.',
  ],
  experiments: [
    {
      ask: 'Count and sum Cy’s orders. Then add `GROUP BY customer_id` yourself.',
      query: `SELECT COUNT(*), SUM(total)
FROM orders
WHERE customer_id = 3`,
      outcome: 'One row, with 0 and NULL. With `GROUP BY` there is no row at all.',
      rows: [['0', null]],
    },
    {
      ask: 'Count each customer’s orders in two ways: with `GROUP BY` in the subquery, and without.',
      query: `SELECT name,
  (SELECT COUNT(*) FROM orders
   WHERE customer_id = c.id) AS plain,
  (SELECT COUNT(*) FROM orders
   WHERE customer_id = c.id
   GROUP BY customer_id) AS grouped
FROM customers c`,
      outcome:
        'Cy gets 0 without it, and NULL with it. Optimizers that turn the plain count into a grouped join have made this very slip, which is known as the COUNT bug.',
      rows: [
        ['Ada', '1', '1'],
        ['Bo', '1', '1'],
        ['Cy', '0', null],
      ],
    },
  ],
  exercise: {
    task: 'List each customer’s `id` and the sum of their orders’ totals. Show 0 where there is nothing to add up.',
    hint: 'Here `COALESCE` belongs outside the `SUM`.',
    answer: `SELECT id, COALESCE((SELECT SUM(total) FROM orders WHERE customer_id = c.id), 0)
FROM customers c`,
    alsoRight:
      'SELECT c.id, SUM(COALESCE(total, 0)) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id',
    mistake:
      'SELECT id, (SELECT SUM(COALESCE(total, 0)) FROM orders WHERE customer_id = c.id) FROM customers c',
  },
};
