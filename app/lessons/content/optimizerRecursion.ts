import type { Lesson } from '../lesson.ts';

export const optimizerRecursion: Lesson = {
  id: 'optimizer-recursion',
  title: 'An optimizer trusts the first row',
  traps: [],
  intro:
    'This recursive query starts at employee 1 and climbs from boss to boss, one step a row. At which step does it run out of bosses? Predict the right answer; then see a model of a real bug in DataFusion.',
  setup: `CREATE TABLE staff (id integer PRIMARY KEY, boss integer);
INSERT INTO staff VALUES (1, 2), (2, NULL);`,
  query: `WITH RECURSIVE chain(step, id) AS (
  SELECT 1, 1
  UNION ALL
  SELECT step + 1, boss
  FROM chain JOIN staff USING (id)
  WHERE step < 5
)
SELECT step FROM chain WHERE id IS NULL`,
  options: { bugs: ['recursive-cte-trusts-anchor'] },
  rows: [['3']],
  wrongRows: [],
  candidates: {
    query: `WITH RECURSIVE chain(step, id) AS (
  SELECT 1, 1
  UNION ALL
  SELECT step + 1, boss
  FROM chain JOIN staff USING (id)
  WHERE step < 5
)
SELECT step, id, id IS NULL AS "id IS NULL" FROM chain`,
    given: 1,
  },
  explanation: [
    'Step 3 is right: employee 2 has no boss. But the optimized plan returns nothing.',
    'The optimizer looked only at the first row, `SELECT 1, 1`, and concluded that `id` is never NULL. So it replaced `id IS NULL` with FALSE. The rewrite was sound; the fact that it relied on was not. A recursive column may be NULL if any step can make it so.',
  ],
  experiments: [
    {
      ask: 'Make employee 1 the boss of employee 2.',
      edit: ['(2, NULL)', '(2, 1)'],
      outcome:
        'The chain goes round until step 5 and never meets a NULL. Both plans return nothing, and the bug is hidden.',
      rows: [],
    },
    {
      ask: 'Ask for `id IS NOT NULL` instead.',
      query: `WITH RECURSIVE chain(step, id) AS (
  SELECT 1, 1
  UNION ALL
  SELECT step + 1, boss
  FROM chain JOIN staff USING (id)
  WHERE step < 5
)
SELECT step FROM chain WHERE id IS NOT NULL`,
      outcome:
        'The right answer is steps 1 and 2, but the optimizer drops the test and returns step 3 as well. Where such a test is what ends a recursion, the query runs for ever.',
      rows: [['1'], ['2']],
      wrongRows: [['1'], ['2'], ['3']],
    },
  ],
  exercise: {
    task: 'Return the `id` of employee 1 and of everyone above them, each once and with no NULL. Start from `SELECT 1`, whether or not that employee is in the table. Bosses may form a circle.',
    hint: '`UNION` without `ALL` drops repeated rows, which ends a circle. Keep NULL bosses out.',
    answer: `WITH RECURSIVE chain(id) AS (
  SELECT 1
  UNION
  SELECT boss FROM chain JOIN staff USING (id) WHERE boss IS NOT NULL
)
SELECT id FROM chain`,
    alsoRight:
      'WITH RECURSIVE c(id) AS (SELECT 1 UNION SELECT boss FROM c JOIN staff USING (id)) SELECT id FROM c WHERE id IS NOT NULL',
    mistake:
      'WITH RECURSIVE c(id) AS (SELECT 1 UNION SELECT boss FROM c JOIN staff USING (id)) SELECT id FROM c',
  },
  shows: 'plans',
};
