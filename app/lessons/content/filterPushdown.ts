import type { Lesson } from '../lesson.ts';
import { SHOP } from './shop.ts';

const SMALL_OR_NONE = `SELECT name, total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE COALESCE(total, 0) < 15`;

const ORDER_STATUSES = `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer NOT NULL, status text);
INSERT INTO orders VALUES (10, 1, 'paid'), (11, 1, 'void');`;

export const filterPushdown: Lesson = {
  id: 'filter-pushdown',
  title: 'Pushing a filter down',
  traps: [],
  intro:
    'An optimizer rewrites a plan into one that gives the same rows with less work. As written, this query joins every order to its customer, and only then looks at the totals.',
  setup: SHOP,
  query: `SELECT name, total
FROM customers c
JOIN orders o ON o.customer_id = c.id
WHERE total < 15`,
  rows: [['Bo', '10']],
  rowCounts: { written: { InnerJoin: 4 }, optimized: { Filter: 1, InnerJoin: 1 } },
  candidates: {
    query:
      'SELECT name, total, total < 15 AS "total < 15" FROM customers c JOIN orders o ON o.customer_id = c.id',
    given: 2,
  },
  explanation: [
    'The test reads only `orders`, so the optimizer moves the Filter below the join. As written, the join makes 4 rows, and 3 are thrown away. Now it gets 1 order and makes 1 row.',
    'These counts come from running both plans. They are not times or costs. A real optimizer has to estimate them, and nullscope does not.',
  ],
  experiments: [
    {
      ask: 'Use a left join, and let a missing order count as 0.',
      query: SMALL_OR_NONE,
      outcome:
        'The Filter stays above the join, and a rule is held back. The join pads `orders`, so the test must see the padded rows too.',
      rows: [
        ['Bo', '10'],
        ['Cy', null],
      ],
      rowCounts: { optimized: { LeftJoin: 5, Filter: 2 } },
    },
    {
      ask: 'Make the optimizer push that filter down all the same.',
      query: SMALL_OR_NONE,
      options: { disabledGuards: ['push-filter-through-join/side-not-padded'] },
      outcome:
        'Ada appears, wrongly. Her orders are dropped before the join, so she looks like a customer without any, and is padded.',
      rows: [
        ['Bo', '10'],
        ['Cy', null],
      ],
      wrongRows: [
        ['Ada', null],
        ['Bo', '10'],
        ['Cy', null],
      ],
    },
    {
      ask: 'Keep the left join, and test `name` instead.',
      query: `SELECT name, total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE name = 'Cy'`,
      outcome:
        'This filter does go down, since `customers` is never padded. The join makes 1 row in place of 5.',
      rows: [['Cy', null]],
      rowCounts: { written: { LeftJoin: 5 }, optimized: { LeftJoin: 1 } },
    },
  ],
  exercise: {
    kind: 'data',
    task: 'Query B is query A with its filter pushed below the left join. They agree on this data. Change the rows so that they differ.',
    hint: 'What becomes of a customer when the filter drops every one of their orders?',
    setup: ORDER_STATUSES,
    left: `SELECT name, status
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE status IS DISTINCT FROM 'void'`,
    right: `SELECT name, status
FROM customers c
LEFT JOIN (
  SELECT * FROM orders
  WHERE status IS DISTINCT FROM 'void'
) o ON o.customer_id = c.id`,
    alsoRight: { setup: ORDER_STATUSES.replace("(11, 1, 'void')", "(11, 2, 'void')") },
    mistake: { setup: ORDER_STATUSES.replace("(11, 1, 'void')", '(11, 2, NULL)') },
  },
  shows: 'plans',
};
