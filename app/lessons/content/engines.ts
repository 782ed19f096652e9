import type { Lesson } from '../lesson.ts';

export const engines: Lesson = {
  id: 'engines',
  title: 'Where databases disagree',
  traps: [18, 20],
  intro:
    'The SQL standard leaves some things open, and databases bend others. Predict what PostgreSQL returns as the lowest score. Then run three real databases, here in your browser.',
  setup: `CREATE TABLE players (name text PRIMARY KEY, score integer);
INSERT INTO players VALUES ('Ada', 90), ('Bo', NULL), ('Cy', 70), ('Di', 40);`,
  query: `SELECT name
FROM players
ORDER BY score
LIMIT 1`,
  rows: [['Di']],
  candidates: {
    query:
      'SELECT name, score, ROW_NUMBER() OVER (ORDER BY score) AS place, ROW_NUMBER() OVER (ORDER BY score) = 1 AS "place = 1" FROM players ORDER BY name',
    given: 2,
  },
  explanation: [
    'PostgreSQL sorts NULL as the largest value, so Di comes first. SQLite sorts it as the smallest, and answers Bo. DuckDB puts it last in either direction.',
    'Do not take that on trust: run them, under Real databases.',
  ],
  experiments: [
    {
      ask: 'Sort with `DESC`, and run the databases again.',
      query: `SELECT name
FROM players
ORDER BY score DESC
LIMIT 1`,
      outcome: 'Now PostgreSQL is the odd one out. It answers Bo, and the other two answer Ada.',
      rows: [['Bo']],
    },
    {
      ask: 'Ask whether a pair that holds a NULL `IS NOT NULL`.',
      query: `SELECT (name, score) IS NOT NULL AS known
FROM players
WHERE name = 'Bo'`,
      outcome:
        'PostgreSQL says false, since one part is NULL. DuckDB says true, and SQLite refuses the question.',
      rows: [['f']],
    },
  ],
  exercise: {
    task: 'Return the `name` of the player with the highest known score, in a way that does not depend on where NULL sorts. On a tie, take the first name from A to Z. If nobody has a score, return no row.',
    hint: 'Remove the NULLs before you sort.',
    answer: `SELECT name FROM players WHERE score IS NOT NULL
ORDER BY score DESC, name LIMIT 1`,
    alsoRight:
      'SELECT name FROM players WHERE score = (SELECT MAX(score) FROM players) ORDER BY name LIMIT 1',
    mistake: 'SELECT name FROM players ORDER BY score DESC NULLS LAST, name LIMIT 1',
  },
  shows: 'engines',
};
