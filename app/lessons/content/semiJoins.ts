import type { Lesson } from '../lesson.ts';

const NOT_IN = `SELECT name
FROM customers
WHERE id NOT IN (
  SELECT customer_id FROM orders
)`;

const NULL_ORDER = [
  ' NOT NULL);\nINSERT INTO orders VALUES',
  ');\nINSERT INTO orders VALUES (9, NULL),',
] as const;

export const semiJoins: Lesson = {
  id: 'semi-joins',
  title: 'Semi, anti and mark joins',
  traps: [6],
  intro:
    'An optimizer runs `IN` and `NOT IN` as joins of special kinds. Ada has three orders, Bo has one, and Cy has none.',
  setup: `CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL);
INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy');

CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer NOT NULL);
INSERT INTO orders VALUES (10, 1), (11, 1), (12, 1), (13, 2);`,
  query: `SELECT name
FROM customers
WHERE id IN (
  SELECT customer_id FROM orders
)`,
  rows: [['Ada'], ['Bo']],
  rowCounts: { optimized: { SemiJoin: 2 } },
  candidates: {
    query: 'SELECT name, id, id IN (SELECT customer_id FROM orders) AS "id IN (…)" FROM customers',
    given: 2,
    table: 'customers',
  },
  explanation: [
    'Step 1 makes a mark join, drawn as a SemiJoin with a `mark`. It passes on every customer once, marked TRUE, FALSE or UNKNOWN.',
    '`WHERE` wants only TRUE, so step 2 drops the mark. A plain semi join keeps a row at its first match: it makes 2 rows, where an inner join would make one for each of the 4 orders.',
  ],
  experiments: [
    {
      ask: 'Change `IN` to `NOT IN`.',
      query: NOT_IN,
      outcome:
        'An AntiJoin keeps the rows that have no match, here Cy. That is right only because neither key can be NULL.',
      rows: [['Cy']],
      rowCounts: { optimized: { AntiJoin: 1 } },
    },
    {
      ask: 'Keep `NOT IN`, let `customer_id` be NULL, and add such an order.',
      edit: NULL_ORDER,
      query: NOT_IN,
      outcome:
        'The plain anti join is held back. A NullAwareAntiJoin takes UNKNOWN for a match too, so Cy is dropped, as SQL demands.',
      rows: [],
      rowCounts: { optimized: { NullAwareAntiJoin: 0 } },
    },
    {
      ask: 'With that order, move the `IN` to the select list.',
      edit: NULL_ORDER,
      query: `SELECT name, id IN (
  SELECT customer_id FROM orders
) AS has_ordered
FROM customers`,
      outcome: 'Now the mark is the result, so the join keeps it, and all 3 rows. Cy’s is NULL.',
      rows: [
        ['Ada', 't'],
        ['Bo', 't'],
        ['Cy', null],
      ],
      rowCounts: { optimized: { SemiJoin: 3 } },
    },
  ],
  exercise: {
    kind: 'guards',
    task: '`NOT EXISTS` is a plain anti join. Choose what an optimizer must check before it runs `NOT IN` as one, and no more.',
    hint: 'A comparison is UNKNOWN when either of its sides is NULL.',
    given: ['l (k integer)', 'r (k integer)'],
    from: `SELECT k FROM l
WHERE k NOT IN (SELECT k FROM r)`,
    to: `SELECT k FROM l
WHERE NOT EXISTS (
  SELECT 1 FROM r WHERE r.k = l.k
)`,
    choices: ['l.k never null', 'r.k never null', 'l.k unique', 'r.k unique'],
    alsoRight: { guards: ['l.k never null', 'r.k never null'] },
    mistake: { guards: ['r.k never null'] },
  },
  shows: 'plans',
};
