import type { Lesson } from '../lesson.ts';

export const aggregates: Lesson = {
  id: 'aggregates',
  title: 'Aggregates skip NULL',
  traps: [13],
  intro: 'A test that was missed has a NULL score. Whose average is at least 50?',
  setup: `CREATE TABLE marks (name text NOT NULL, score integer, bonus integer);
INSERT INTO marks VALUES ('Ada', 60, 5), ('Ada', NULL, 5), ('Bo', 60, NULL), ('Bo', 20, 5), ('Cy', NULL, NULL);`,
  query: `SELECT name
FROM marks
GROUP BY name
HAVING AVG(score) >= 50`,
  rows: [['Ada']],
  candidates: {
    query:
      'SELECT name, ROUND(AVG(score)) AS "AVG(score)", AVG(score) >= 50 AS "AVG(score) >= 50" FROM marks GROUP BY name ORDER BY name',
    given: 1,
  },
  explanation: [
    '`AVG`, `SUM`, `MIN` and `MAX` leave NULLs out. Ada’s average is 60 divided by 1, not by 2, so missing a test did no harm.',
    'Cy has no score to average, and the average of nothing is NULL.',
  ],
  experiments: [
    {
      ask: 'Change Ada’s missing score to 0.',
      edit: ["('Ada', NULL, 5)", "('Ada', 0, 5)"],
      outcome: 'Her average falls to 30, and nobody comes back. NULL is not zero.',
      rows: [],
    },
    {
      ask: 'Is `SUM(score + bonus)` the same as `SUM(score) + SUM(bonus)`?',
      query: `SELECT SUM(score + bonus) AS together,
  SUM(score) + SUM(bonus) AS apart
FROM marks`,
      outcome:
        'No: 90 against 155. A NULL in either column makes `score + bonus` NULL, and then the whole row is skipped.',
      rows: [['90', '155']],
    },
  ],
  exercise: {
    task: 'List each `name` and their average score, counting a missed test as 0.',
    hint: '`COALESCE(x, 0)` is `x`, or 0 where `x` is NULL. Does it go inside `AVG` or outside?',
    answer: 'SELECT name, AVG(COALESCE(score, 0)) FROM marks GROUP BY name',
    alsoRight: 'SELECT name, COALESCE(SUM(score), 0) * 1.0 / COUNT(*) FROM marks GROUP BY name',
    mistake: 'SELECT name, COALESCE(AVG(score), 0) FROM marks GROUP BY name',
  },
};
