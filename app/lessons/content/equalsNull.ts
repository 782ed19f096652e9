import type { Lesson } from '../lesson.ts';

export const equalsNull: Lesson = {
  id: 'equals-null',
  title: 'Nothing equals NULL',
  traps: [1],
  intro:
    'NULL marks a missing value. Bo lives somewhere, but the table does not say where. This query is meant to find such people.',
  setup: `CREATE TABLE people (name text NOT NULL, city text);
INSERT INTO people VALUES ('Ada', 'Oslo'), ('Bo', NULL), ('Cy', 'Rome');`,
  query: `SELECT name
FROM people
WHERE city = NULL`,
  rows: [],
  candidates: {
    query: 'SELECT name, city, city = NULL AS "city = NULL" FROM people',
    given: 2,
    table: 'people',
  },
  explanation: [
    'Is Oslo the same as a city that we do not know? We cannot say. SQL has a third truth value for that, UNKNOWN, and `=` gives it whenever either side is NULL. Even `NULL = NULL` is UNKNOWN.',
    '`WHERE` keeps a row only when its condition is TRUE, so nobody comes back. To ask whether a value is missing, write `IS NULL`.',
    'The truth tables under the result show what AND, OR and NOT make of UNKNOWN.',
  ],
  experiments: [
    {
      ask: 'Change `= NULL` to `IS NULL` in the query.',
      query: `SELECT name
FROM people
WHERE city IS NULL`,
      outcome: 'Bo comes back. `IS NULL` is always TRUE or FALSE, never UNKNOWN.',
      rows: [['Bo']],
    },
    {
      ask: 'Try `city <> NULL`.',
      query: `SELECT name
FROM people
WHERE city <> NULL`,
      outcome: 'Nobody again. `<>`, `<` and `>` are as helpless as `=`.',
      rows: [],
    },
    {
      ask: 'Try `city IS NOT DISTINCT FROM NULL`.',
      query: `SELECT name
FROM people
WHERE city IS NOT DISTINCT FROM NULL`,
      outcome: 'Bo comes back. This is a kind of `=` for which two NULLs are alike.',
      rows: [['Bo']],
    },
  ],
  exercise: {
    task: 'List the `name` of everyone whose city is known.',
    hint: '`IS NULL` has an opposite.',
    answer: 'SELECT name FROM people WHERE city IS NOT NULL',
    alsoRight: 'SELECT name FROM people WHERE city = city',
    mistake: 'SELECT name FROM people WHERE city <> NULL',
  },
  shows: 'truth tables',
};
