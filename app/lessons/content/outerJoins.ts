import type { Lesson } from '../lesson.ts';

export const outerJoins: Lesson = {
  id: 'outer-joins',
  title: 'Outer joins make NULLs',
  traps: [10],
  intro:
    'A left join keeps every customer, and pads those who have no order with NULLs. This query is meant to find customers with no order.',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, total integer);
INSERT INTO orders VALUES (10, 1, 50), (11, 2, NULL);`,
  query: `SELECT name
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE o.total IS NULL`,
  rows: [['Bo'], ['Cy']],
  candidates: {
    query:
      'SELECT name, o.id AS "o.id", o.total AS "o.total", o.total IS NULL AS "o.total IS NULL" FROM customers c LEFT JOIN orders o ON o.customer_id = c.id',
    given: 1,
    table: 'customers',
  },
  explanation: [
    'Cy has no order, so the join padded that row. Bo has an order whose total is missing. After the join, the two NULLs look alike.',
    'To recognize padding, test a column that a real row can never leave NULL, such as the primary key.',
  ],
  experiments: [
    {
      ask: 'Look at the whole join, without `WHERE`.',
      query: `SELECT name, o.id, o.total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id`,
      outcome:
        '`o.id` is NULL for Cy, although it is a primary key. `NOT NULL` is a promise about the table, not about a join’s result.',
      rows: [
        ['Ada', '10', '50'],
        ['Bo', '11', null],
        ['Cy', null, null],
      ],
    },
    {
      ask: 'Give order 11 a total of 20.',
      edit: ['(11, 2, NULL)', '(11, 2, 20)'],
      outcome: 'Only Cy is left. The query now looks right, by luck.',
      rows: [['Cy']],
    },
  ],
  exercise: {
    task: 'List the `name` of each customer who has no order.',
    hint: 'Which column of `orders` is NULL only in a padded row?',
    answer: `SELECT name FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE o.id IS NULL`,
    alsoRight: `SELECT name FROM customers c
WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id)`,
    mistake:
      'SELECT name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.total IS NULL',
  },
};
