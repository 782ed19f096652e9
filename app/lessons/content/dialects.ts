import type { Lesson } from '../lesson.ts';

const LABELS = [['Ada of Oslo'], ['Bo of oslo'], ['Cy of Oslo']];

export const dialects: Lesson = {
  id: 'dialects',
  title: 'One query, four dialects',
  traps: [],
  intro:
    'PostgreSQL, MySQL, SQLite and DuckDB all accept this query, and no two agree. Predict PostgreSQL’s answer.',
  setup: `CREATE TABLE pupils (name varchar(20) NOT NULL, town varchar(20), score integer NOT NULL);
INSERT INTO pupils VALUES ('Ada', 'Oslo', 8), ('Bo', 'oslo', 8), ('Cy', 'Oslo', 7), ('Di', NULL, 8);`,
  query: `SELECT name
FROM pupils
WHERE town LIKE 'O%'
  AND score / 2 > 3`,
  rows: [['Ada']],
  rowsIn: {
    mysql: [['Ada'], ['Bo'], ['Cy']],
    sqlite: [['Ada'], ['Bo']],
    duckdb: [['Ada'], ['Cy']],
  },
  candidates: {
    query: `SELECT name, town, score, town LIKE 'O%' AND score / 2 > 3 AS "WHERE" FROM pupils`,
    given: 3,
    table: 'pupils',
  },
  explanation: [
    'By default, `LIKE` ignores case in MySQL and SQLite, so they keep Bo. `7 / 2` is 3 in PostgreSQL and SQLite, but 3.5 in MySQL and DuckDB, so those keep Cy.',
    'All four drop Di, whose town makes the test UNKNOWN. They share three-valued logic, and part over operators and functions.',
  ],
  experiments: [
    {
      ask: 'Join each name to its town with `CONCAT`.',
      query: `SELECT CONCAT(name, ' of ', town) AS label
FROM pupils`,
      outcome: 'MySQL gives NULL for Di. The other three skip the NULL, and give “Di of ”.',
      rows: [...LABELS, ['Di of ']],
      rowsIn: {
        mysql: [...LABELS, [null]],
        sqlite: [...LABELS, ['Di of ']],
        duckdb: [...LABELS, ['Di of ']],
      },
    },
    {
      ask: 'Make the first query portable: spell out the case, and avoid the division.',
      query: `SELECT name
FROM pupils
WHERE LOWER(town) LIKE 'o%'
  AND score >= 8`,
      outcome: 'All four return Ada and Bo.',
      rows: [['Ada'], ['Bo']],
      rowsIn: { mysql: [['Ada'], ['Bo']], sqlite: [['Ada'], ['Bo']], duckdb: [['Ada'], ['Bo']] },
    },
  ],
  exercise: {
    kind: 'rows',
    dialect: 'sqlite',
    task: 'Give the rows that SQLite returns for this query.',
    hint: 'In SQLite, only `LIKE` ignores case, and `=` does not. Whole numbers divide as in PostgreSQL.',
    query: `SELECT name, score / 2 AS half
FROM pupils
WHERE name LIKE 'c%' OR town <> 'Oslo'`,
    alsoRight: {
      rows: [
        ['Bo', '4'],
        ['Cy', '3'],
      ],
    },
    mistake: { rows: [['Bo', '4']] },
  },
  shows: 'dialects',
};
