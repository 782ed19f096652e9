import type { Lesson } from '../lesson.ts';

export const grouping: Lesson = {
  id: 'grouping',
  title: 'Where NULLs count as equal',
  traps: [16, 17],
  intro:
    'The `email` column is declared UNIQUE. This query looks for emails that appear more than once.',
  setup: `CREATE TABLE users (name text NOT NULL, email text UNIQUE);
INSERT INTO users VALUES ('Ada', 'a@x'), ('Bo', NULL), ('Cy', NULL);

CREATE TABLE invited (email text);
INSERT INTO invited VALUES ('a@x'), (NULL);`,
  query: `SELECT email
FROM users
GROUP BY email
HAVING COUNT(*) > 1`,
  rows: [[null]],
  candidates: {
    query:
      'SELECT email, COUNT(*) AS "COUNT(*)", COUNT(*) > 1 AS "COUNT(*) > 1" FROM users GROUP BY email ORDER BY email',
    given: 1,
  },
  explanation: [
    '`UNIQUE` refuses only values that are known to be equal, so it allows any number of NULLs.',
    '`GROUP BY` has another rule: all the NULLs go into one group. `DISTINCT`, `UNION`, `INTERSECT` and `EXCEPT` follow that rule too.',
  ],
  experiments: [
    {
      ask: 'Does `DISTINCT` change anything on a UNIQUE column?',
      query: `SELECT DISTINCT email
FROM users`,
      outcome: 'Yes: three rows become two. Only with `NOT NULL` as well could it be left out.',
      rows: [['a@x'], [null]],
    },
    {
      ask: 'Find the emails that are in both tables, with `INTERSECT`.',
      query: `SELECT email FROM users
INTERSECT
SELECT email FROM invited`,
      outcome: 'NULL is in the answer. A join on `=` would leave it out.',
      rows: [['a@x'], [null]],
    },
    {
      ask: 'Add a grand total with `ROLLUP`.',
      query: `SELECT email, COUNT(*), GROUPING(email)
FROM users
GROUP BY ROLLUP (email)`,
      outcome:
        'Two rows now have a NULL email: the group of NULLs, and the total. `GROUPING(email)` tells them apart.',
      rows: [
        ['a@x', '1', '0'],
        [null, '2', '0'],
        [null, '3', '1'],
      ],
    },
  ],
  exercise: {
    task: 'List each known `email` that is in both tables, once.',
    hint: '`INTERSECT` lets a NULL through, and a plain join may repeat an email.',
    answer: 'SELECT email FROM users WHERE email IN (SELECT email FROM invited)',
    alsoRight: 'SELECT DISTINCT email FROM users JOIN invited USING (email)',
    mistake: 'SELECT email FROM users INTERSECT SELECT email FROM invited',
  },
};
