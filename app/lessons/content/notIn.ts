import type { Lesson } from '../lesson.ts';

export const notIn: Lesson = {
  id: 'not-in',
  title: 'NOT IN and the NULL in the list',
  traps: [6],
  intro:
    'Which customers have never ordered? Order 11 was placed by a guest, so its `customer_id` is NULL.',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer);
INSERT INTO orders VALUES (10, 1), (11, NULL), (12, 2);`,
  query: `SELECT name
FROM customers
WHERE id NOT IN (
  SELECT customer_id FROM orders
)`,
  rows: [],
  candidates: {
    query:
      'SELECT name, id, id NOT IN (SELECT customer_id FROM orders) AS "id NOT IN (…)" FROM customers',
    given: 2,
    table: 'customers',
  },
  explanation: [
    'For Cy, `3 NOT IN (1, NULL, 2)` means `3 <> 1 AND 3 <> NULL AND 3 <> 2`. The middle test is UNKNOWN: for all SQL knows, the guest was Cy.',
    'With one NULL in the list, `NOT IN` can be FALSE or UNKNOWN, but never TRUE. The query returns nothing, and no error warns you.',
  ],
  experiments: [
    {
      ask: 'In the Data panel, change the NULL in order 11 to 1.',
      edit: ['(11, NULL)', '(11, 1)'],
      outcome: 'Cy comes back. One cell was hiding the whole answer.',
      rows: [['Cy']],
    },
    {
      ask: 'Change `NOT IN` to `IN`.',
      query: `SELECT name
FROM customers
WHERE id IN (
  SELECT customer_id FROM orders
)`,
      outcome:
        'Ada and Bo come back, as you would expect. One match makes `IN` TRUE, whatever else is in the list.',
      rows: [['Ada'], ['Bo']],
    },
  ],
  exercise: {
    task: 'List the `name` of each customer who has no order. Guests’ orders must make no difference.',
    hint: 'Keep the NULLs out of the list, or ask with `NOT EXISTS`.',
    answer: `SELECT name FROM customers c
WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id)`,
    alsoRight:
      'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE customer_id IS NOT NULL)',
    mistake: 'SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)',
  },
};
