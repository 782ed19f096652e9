import type { Lesson } from '../lesson.ts';

export const joinKeys: Lesson = {
  id: 'join-keys',
  title: 'NULL keys never join',
  traps: [9],
  intro:
    'Each item should go in the box for its size. The cap comes in no size, and there is a box with no size as well.',
  setup: `CREATE TABLE clothes (item text NOT NULL, size text);
INSERT INTO clothes VALUES ('Shirt', 'M'), ('Cap', NULL);

CREATE TABLE boxes (box text NOT NULL, size text);
INSERT INTO boxes VALUES ('Red', 'M'), ('Blue', NULL);`,
  query: `SELECT item, box
FROM clothes c
JOIN boxes b ON c.size = b.size`,
  rows: [['Shirt', 'Red']],
  candidates: {
    query:
      'SELECT item, box, c.size = b.size AS "c.size = b.size" FROM clothes c CROSS JOIN boxes b',
    given: 2,
  },
  explanation: [
    'A join tries every pair of rows, and keeps a pair only when `ON` is TRUE. A NULL key makes it UNKNOWN, even against another NULL.',
  ],
  experiments: [
    {
      ask: 'Try `NATURAL JOIN`, or `USING (size)`.',
      query: `SELECT item, box
FROM clothes
NATURAL JOIN boxes`,
      outcome: 'Nothing changes. Both are short for the same `=`.',
      rows: [['Shirt', 'Red']],
    },
    {
      ask: 'Give the cap size M.',
      edit: ["('Cap', NULL)", "('Cap', 'M')"],
      outcome: 'It joins the red box. The blue box can still match nothing.',
      rows: [
        ['Shirt', 'Red'],
        ['Cap', 'Red'],
      ],
    },
  ],
  exercise: {
    task: 'List `item` and `box` for each pair with the same size, where two missing sizes count as the same.',
    hint: 'The first lesson had a kind of `=` for which two NULLs are alike.',
    answer: 'SELECT item, box FROM clothes c JOIN boxes b ON c.size IS NOT DISTINCT FROM b.size',
    alsoRight:
      'SELECT item, box FROM clothes c, boxes b WHERE c.size = b.size OR (c.size IS NULL AND b.size IS NULL)',
    mistake: 'SELECT item, box FROM clothes JOIN boxes USING (size)',
  },
};
