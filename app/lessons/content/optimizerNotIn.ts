import type { Lesson } from '../lesson.ts';

export const optimizerNotIn: Lesson = {
  id: 'optimizer-not-in',
  title: 'An optimizer gets NOT IN wrong',
  traps: [6, 7],
  intro:
    'An optimizer’s plan must return the same rows as the query as written. This lesson replays a model of a real bug in Presto, which strikes when tables are bucketed, that is, stored in groups by a key. First, what is the right answer?',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL)
  WITH (bucketed_by = ARRAY['id'], bucket_count = 4);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer)
  WITH (bucketed_by = ARRAY['customer_id'], bucket_count = 4);
INSERT INTO orders VALUES (10, 1), (11, NULL), (12, 2);`,
  query: `SELECT name
FROM customers
WHERE id NOT IN (
  SELECT customer_id FROM orders
)`,
  options: { bugs: ['semi-join-as-left-join'] },
  rows: [],
  wrongRows: [['Cy']],
  candidates: {
    query:
      'SELECT name, id, id NOT IN (SELECT customer_id FROM orders) AS "id NOT IN (…)" FROM customers',
    given: 2,
    table: 'customers',
  },
  explanation: [
    'The right answer is no rows, yet the optimized plan returns Cy.',
    'The trees show the plan before and after the guilty step. Rows flow upwards. The SemiJoin gives each customer a mark: TRUE, FALSE or UNKNOWN. The rewrite uses a left join, which only knows “matched” and “not matched”, so Cy’s UNKNOWN becomes FALSE, and NOT makes that TRUE.',
  ],
  experiments: [
    {
      ask: 'Change the NULL in order 11 to 1.',
      edit: ['(11, NULL)', '(11, 1)'],
      outcome: 'Both plans return Cy. A test without NULLs would never catch this bug.',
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
        'The plans agree. `WHERE` drops FALSE and UNKNOWN alike, so here the mix-up does no harm. Switch from Bug to Fixed: a sound optimizer makes the rewrite here too.',
      rows: [['Ada'], ['Bo']],
    },
  ],
  exercise: {
    task: 'Be the optimizer. Without using `IN`, write a query that returns the same rows as `SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)`, on any data.',
    forbids: ['in'],
    hint: 'A customer is ruled out by an order that matches, and also by one that might.',
    answer: `SELECT name FROM customers c
WHERE NOT EXISTS (
  SELECT 1 FROM orders o WHERE o.customer_id = c.id OR o.customer_id IS NULL
)`,
    alsoRight: 'SELECT name FROM customers WHERE id <> ALL (SELECT customer_id FROM orders)',
    mistake:
      'SELECT name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL',
  },
  shows: 'plans',
};
