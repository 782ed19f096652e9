import type { Lesson } from '../lesson.ts';

const REACH = `WITH RECURSIVE reach(city) AS (
  SELECT 'Oslo'
  UNION ALL
  SELECT dest
  FROM reach JOIN flights ON origin = city
)
SELECT DISTINCT city FROM reach`;

const EVERY_ROW = REACH.replace('DISTINCT ', '');

export const recursion: Lesson = {
  id: 'recursion',
  title: 'How a recursive CTE runs',
  traps: [],
  intro:
    'A recursive query starts from an anchor, here Oslo, and applies the part after `UNION ALL` again and again. Flights go one way. Which cities does it reach?',
  setup: `CREATE TABLE flights (origin text NOT NULL, dest text NOT NULL);
INSERT INTO flights VALUES ('Oslo', 'Bonn'), ('Bonn', 'Rome'), ('Rome', 'Bari'), ('Riga', 'Bonn');`,
  query: REACH,
  rows: [['Oslo'], ['Bonn'], ['Rome'], ['Bari']],
  rowCounts: { written: { InnerJoin: { count: 3, runs: 4 } } },
  candidates: {
    query: `SELECT name AS city, name IN (${REACH}) AS reached
FROM (SELECT origin AS name FROM flights UNION SELECT dest FROM flights) cities ORDER BY name`,
    given: 1,
  },
  explanation: [
    'The anchor’s rows go into a work table. Each round joins `flights` to that table, and its new rows replace the old ones there. So within the recursion `reach` holds only the round before, while the result collects every round.',
    'The join runs 4 times. It finds Bonn, Rome, Bari, and then nothing, which ends the recursion. “Iterations”, under the plans, shows each round.',
  ],
  experiments: [
    {
      ask: 'Add a flight from Oslo to Rome, and drop the `DISTINCT`.',
      query: EVERY_ROW,
      edit: ["('Riga', 'Bonn')", "('Riga', 'Bonn'), ('Oslo', 'Rome')"],
      outcome:
        'Rome is found in two rounds, and so is Bari after it. `UNION ALL` gives a row for each route, not for each city.',
      rows: [['Oslo'], ['Bonn'], ['Rome'], ['Rome'], ['Bari'], ['Bari']],
    },
    {
      ask: 'Add a flight from Bari to Oslo, and use `UNION` in place of both `UNION ALL` and `DISTINCT`.',
      edit: ["('Riga', 'Bonn')", "('Riga', 'Bonn'), ('Bari', 'Oslo')"],
      query: EVERY_ROW.replace('UNION ALL', 'UNION'),
      outcome:
        'Round 4 finds Oslo again. `UNION` drops a row that it has seen, so the work table is empty. With `UNION ALL`, the circle would never end.',
      rows: [['Oslo'], ['Bonn'], ['Rome'], ['Bari']],
      rowCounts: { written: { InnerJoin: { count: 4, runs: 4 } } },
    },
  ],
  exercise: {
    kind: 'rows',
    task: 'This one uses a left join, and starts in Rome. Run it in your head, round by round, and give its rows.',
    hint: 'A left join makes a row even from a city with no flights, and then from a NULL city. Only `hops < 3` ends it.',
    query: `WITH RECURSIVE trip(hops, city) AS (
  SELECT 0, 'Rome'
  UNION ALL
  SELECT hops + 1, dest
  FROM trip LEFT JOIN flights ON origin = city
  WHERE hops < 3
)
SELECT hops, city FROM trip`,
    alsoRight: {
      rows: [
        ['0', 'Rome'],
        ['1', 'Bari'],
        ['2', 'NULL'],
        ['3', 'NULL'],
      ],
    },
    mistake: {
      rows: [
        ['0', 'Rome'],
        ['1', 'Bari'],
        ['2', 'NULL'],
      ],
    },
  },
  shows: 'plans',
};
