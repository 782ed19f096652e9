import type { Lesson } from '../lesson.ts';
import { SHOP } from './shop.ts';

export const readingPlans: Lesson = {
  id: 'reading-plans',
  title: 'Reading a plan',
  traps: [],
  intro:
    'A database turns a query into a plan: a tree of operators, each of which takes rows and passes rows on. This query is meant to find customers with one order. Predict its rows, then follow them through its plan.',
  setup: SHOP,
  query: `SELECT name, SUM(total) AS spent
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY name
HAVING COUNT(*) = 1`,
  options: { optimize: false },
  rows: [
    ['Bo', '10'],
    ['Cy', null],
  ],
  rowCounts: { written: { LeftJoin: 5, Aggregate: 3, Filter: 2 } },
  candidates: {
    query:
      'SELECT name, COUNT(*) AS "COUNT(*)", COUNT(*) = 1 AS "COUNT(*) = 1" FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY name',
    given: 1,
  },
  explanation: [
    'The optimizer is off here, so the two plans are alike. Read one from its scans up. The LeftJoin makes 5 rows: four orders, and Cy padded with NULLs. The Aggregate folds them into 3, and the Filter keeps 2. Cy’s padded row counts as one.',
    'A `?` marks a column that may be NULL, on any data that the tables allow. `total` is never NULL at its scan, but may be after the join, and so may `spent`. Click a column to see why.',
  ],
  experiments: [
    {
      ask: 'Count `total` in place of `*`.',
      query: `SELECT name, SUM(total) AS spent
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY name
HAVING COUNT(total) = 1`,
      outcome: 'The join still makes 5 rows, but Cy’s count is 0, so the Filter keeps only 1.',
      rows: [['Bo', '10']],
      rowCounts: { written: { LeftJoin: 5, Filter: 1 } },
    },
    {
      ask: 'Give Cy an order. Can `spent` still be NULL?',
      edit: ['(13, 2, 10)', '(13, 2, 10), (14, 3, 30)'],
      outcome:
        'Yes. The result has no NULL now, but the next customer may have no order. Row counts are about this data, and the `?` is about all data.',
      rows: [
        ['Bo', '10'],
        ['Cy', '30'],
      ],
    },
  ],
  exercise: {
    kind: 'nullable',
    task: 'Which columns of this query may be NULL, on any data that the tables allow?',
    hint: 'The join pads only the columns of `orders`. Then ask what each aggregate makes of a group that has only NULLs.',
    query: `SELECT name,
  COUNT(total) AS orders,
  MAX(total) AS largest,
  COALESCE(SUM(total), 0) AS spent,
  SUM(total) > 30 AS is_big
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
GROUP BY name`,
    alsoRight: { nullable: [2, 4] },
    mistake: { nullable: [2] },
  },
  shows: 'plans',
};
