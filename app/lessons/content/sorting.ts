import type { Lesson } from '../lesson.ts';

export const sorting: Lesson = {
  id: 'sorting',
  title: 'Where NULL sorts',
  traps: [18],
  intro: 'Who are the top two players? Bo has not played yet.',
  setup: `CREATE TABLE players (name text PRIMARY KEY, score integer);
INSERT INTO players VALUES ('Ada', 90), ('Bo', NULL), ('Cy', 70), ('Di', 40);`,
  query: `SELECT name, score
FROM players
ORDER BY score DESC
LIMIT 2`,
  rows: [
    ['Bo', null],
    ['Ada', '90'],
  ],
  candidates: {
    query:
      'SELECT name, score, ROW_NUMBER() OVER (ORDER BY score DESC) AS place, ROW_NUMBER() OVER (ORDER BY score DESC) <= 2 AS "place <= 2" FROM players ORDER BY name',
    given: 2,
  },
  explanation: [
    'Sorting cannot answer UNKNOWN: every row has to go somewhere. PostgreSQL, which nullscope follows, sorts NULL as if it were the largest value, so Bo leads the table.',
    'Write `NULLS FIRST` or `NULLS LAST` to choose for yourself.',
  ],
  experiments: [
    {
      ask: 'Page upwards through the scores. The first page ended at 70, so ask for what comes after it.',
      query: `SELECT name, score
FROM players
WHERE score > 70
ORDER BY score
LIMIT 2`,
      outcome: 'Only Ada. Bo sorts last, but `score > 70` is UNKNOWN, so Bo is on no later page.',
      rows: [['Ada', '90']],
    },
    {
      ask: 'Show each player’s predecessor’s score with `LAG`, and the sum of all earlier scores.',
      query: `SELECT name,
  LAG(score) OVER (ORDER BY name),
  SUM(score) OVER (ORDER BY name ROWS
    BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
FROM players`,
      outcome:
        '`LAG` is NULL for Ada because no row comes before, and for Cy because Bo’s score is missing. Ada’s sum is NULL, as her window frame is empty.',
      rows: [
        ['Ada', null, null],
        ['Bo', '90', '90'],
        ['Cy', null, '90'],
        ['Di', '70', '160'],
      ],
    },
  ],
  exercise: {
    task: 'List the `name` of every player, highest score first, and those with no score last. Break ties by name, from A to Z.',
    hint: '`NULLS LAST` goes after `DESC`.',
    answer: 'SELECT name FROM players ORDER BY score DESC NULLS LAST, name',
    alsoRight: 'SELECT name FROM players ORDER BY score IS NULL, score DESC, name',
    mistake: 'SELECT name FROM players ORDER BY score DESC, name',
  },
};
