import type { Lesson } from '../lesson.ts';

export const notExists: Lesson = {
  id: 'not-exists',
  title: 'Three ways to say “not there”',
  traps: [7],
  intro:
    'This time the list is clean, and the NULL is on the left. Who lives in a city that has no shop?',
  setup: `CREATE TABLE people (name text NOT NULL, city text);
INSERT INTO people VALUES ('Ada', 'Oslo'), ('Bo', NULL), ('Cy', 'Rome');

CREATE TABLE shops (city text);
INSERT INTO shops VALUES ('Oslo');`,
  query: `SELECT name
FROM people
WHERE city NOT IN (SELECT city FROM shops)`,
  rows: [['Cy']],
  candidates: {
    query:
      'SELECT name, city, city NOT IN (SELECT city FROM shops) AS "city NOT IN (…)" FROM people',
    given: 2,
    table: 'people',
  },
  explanation: [
    'Bo might live in Oslo, so `NOT IN` is UNKNOWN and drops that row.',
    '`NOT EXISTS` and `EXCEPT` sound like the same question, but each treats NULL in its own way. Choose by what should happen to Bo.',
  ],
  experiments: [
    {
      ask: 'Ask with `NOT EXISTS`.',
      query: `SELECT name
FROM people p
WHERE NOT EXISTS (
  SELECT 1 FROM shops s WHERE s.city = p.city
)`,
      outcome: 'Bo comes back too. No shop is known to match, and `EXISTS` is never UNKNOWN.',
      rows: [['Bo'], ['Cy']],
    },
    {
      ask: 'Keep `NOT IN`, and delete the only shop.',
      edit: ["INSERT INTO shops VALUES ('Oslo');", ''],
      outcome: 'Everyone comes back, even Bo. Wherever Bo lives, it is not in an empty list.',
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
    {
      ask: 'Add a shop whose city is NULL, and ask with `EXCEPT`.',
      edit: ["VALUES ('Oslo');", "VALUES ('Oslo'), (NULL);"],
      query: `SELECT city FROM people
EXCEPT
SELECT city FROM shops`,
      outcome:
        'Only Rome is left: `EXCEPT` lets one NULL cancel another. On this data `NOT IN` finds nobody, and `NOT EXISTS` finds Bo and Cy.',
      rows: [['Rome']],
    },
  ],
  exercise: {
    task: 'List the `name` of everyone for whom no shop is known to be in their city. People with no city belong in the answer.',
    hint: 'Which of the three ways is never UNKNOWN, and never matches two NULLs?',
    answer: `SELECT name FROM people p
WHERE NOT EXISTS (SELECT 1 FROM shops s WHERE s.city = p.city)`,
    alsoRight: 'SELECT name FROM people WHERE (city IN (SELECT city FROM shops)) IS NOT TRUE',
    mistake:
      'SELECT name FROM people WHERE city NOT IN (SELECT city FROM shops WHERE city IS NOT NULL)',
  },
};
