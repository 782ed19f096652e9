import type { Lesson } from '../lesson.ts';

export const counting: Lesson = {
  id: 'counting',
  title: 'What COUNT counts',
  traps: [12],
  intro: 'This query is meant to find the customers who have exactly one order.',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, total integer);
INSERT INTO orders VALUES (10, 1, 50), (11, 1, 50), (12, 2, NULL);`,
  query: `SELECT name
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY c.id, name
HAVING COUNT(*) = 1`,
  rows: [['Bo'], ['Cy']],
  candidates: {
    query:
      'SELECT name, COUNT(*) AS "COUNT(*)", COUNT(*) = 1 AS "COUNT(*) = 1" FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id, name ORDER BY c.id',
    given: 1,
    table: 'customers',
  },
  explanation: [
    '`COUNT(*)` counts rows, and Cy’s padded row is a row.',
    '`COUNT(x)` counts the rows in which `x` is not NULL. `COUNT(DISTINCT x)` counts the different values, and NULL is not one of them.',
  ],
  experiments: [
    {
      ask: 'Show the three counts side by side.',
      query: `SELECT name, COUNT(*) AS n, COUNT(total) AS totals,
  COUNT(DISTINCT total) AS kinds
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY c.id, name`,
      outcome:
        'Ada has 2, 2 and 1. Bo has 1, 0 and 0, just like Cy: `total` is the wrong column to count orders by.',
      rows: [
        ['Ada', '2', '2', '1'],
        ['Bo', '1', '0', '0'],
        ['Cy', '1', '0', '0'],
      ],
    },
    {
      ask: 'Give order 11 to Cy, whose id is 3.',
      edit: ['(11, 1, 50)', '(11, 3, 50)'],
      outcome: 'All three come back. Cy’s count was 1 with no order, and it is 1 with one.',
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
  ],
  exercise: {
    task: 'List each customer’s `id` and their number of orders, which may be 0.',
    hint: 'Count a column that is NULL only in a padded row.',
    answer: `SELECT c.id, COUNT(o.id) FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY c.id`,
    alsoRight: 'SELECT id, (SELECT COUNT(*) FROM orders WHERE customer_id = c.id) FROM customers c',
    mistake:
      'SELECT c.id, COUNT(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id',
  },
};
