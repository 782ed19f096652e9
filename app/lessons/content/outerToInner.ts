import type { Lesson } from '../lesson.ts';
import { SHOP } from './shop.ts';

const NOT_FIFTY = `SELECT name, total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE total IS DISTINCT FROM 50`;

const NOT_FIFTY_ROWS = [
  ['Ada', '20'],
  ['Ada', '40'],
  ['Bo', '10'],
];

export const outerToInner: Lesson = {
  id: 'outer-to-inner',
  title: 'From outer join to inner join',
  traps: [11],
  intro:
    'A left join stops a filter on its padded side from going down. But sometimes the optimizer can get rid of the padding first.',
  setup: SHOP,
  query: `SELECT name, total
FROM customers c
LEFT JOIN orders o ON o.customer_id = c.id
WHERE total > 30`,
  rows: [
    ['Ada', '50'],
    ['Ada', '40'],
  ],
  rowCounts: { written: { LeftJoin: 5 }, optimized: { InnerJoin: 2 } },
  candidates: {
    query:
      'SELECT name, total, total > 30 AS "total > 30" FROM customers c LEFT JOIN orders o ON o.customer_id = c.id',
    given: 2,
  },
  explanation: [
    '`total > 30` is UNKNOWN on a padded row, whatever the data. So no padded row can survive, and step 1 makes the join an inner one. That lets step 2 push the filter down: the join makes 2 rows in place of 5.',
    'A rule’s precondition is called its guard. This one asks that the test cannot be TRUE when the padded side is all NULL.',
  ],
  experiments: [
    {
      ask: 'Test `total IS DISTINCT FROM 50`.',
      query: NOT_FIFTY,
      outcome:
        'That is TRUE for a NULL, so Cy’s padded row survives. The guard holds the rule back, and the LeftJoin stays.',
      rows: [...NOT_FIFTY_ROWS, ['Cy', null]],
      rowCounts: { optimized: { LeftJoin: 5 } },
    },
    {
      ask: 'Run that query with a model of a real bug, which takes this test for an ordinary comparison.',
      query: NOT_FIFTY,
      options: { bugs: ['outer-to-inner-is-distinct-from'] },
      outcome: 'The join becomes an inner one, and Cy is lost.',
      rows: [...NOT_FIFTY_ROWS, ['Cy', null]],
      wrongRows: NOT_FIFTY_ROWS,
    },
  ],
  exercise: {
    kind: 'guards',
    task: 'Here `p` stands for any test. Choose what an optimizer must check before it makes this left join an inner one, and no more. A strict function gives NULL for NULL.',
    hint: 'The join pads `r.k` with NULL, whatever the table itself allows.',
    given: ['l (k integer)', 'r (k integer)', 'p(integer) boolean'],
    from: `SELECT l.k FROM l
LEFT JOIN r ON l.k = r.k
WHERE p(r.k)`,
    to: `SELECT l.k FROM l
JOIN r ON l.k = r.k
WHERE p(r.k)`,
    choices: ['l.k never null', 'r.k never null', 'r.k unique', 'p strict'],
    alsoRight: { guards: ['p strict'] },
    mistake: { guards: ['r.k never null'] },
  },
  shows: 'plans',
};
