import type { Lesson } from '../lesson.ts';

export const expressions: Lesson = {
  id: 'expressions',
  title: 'NULL inside expressions',
  traps: [19],
  intro:
    'This query is meant to label a missing middle name as “none”, and then to find the people with that label.',
  setup: `CREATE TABLE authors (given text NOT NULL, middle text, books integer);
INSERT INTO authors VALUES ('Ada', 'May', 2), ('Bo', NULL, NULL), ('Cy', 'none', 0);`,
  query: `SELECT given
FROM authors
WHERE CASE middle WHEN NULL THEN 'none' END = 'none'`,
  rows: [],
  candidates: {
    query:
      "SELECT given, middle, CASE middle WHEN NULL THEN 'none' END AS \"CASE\", CASE middle WHEN NULL THEN 'none' END = 'none' AS \"CASE = 'none'\" FROM authors",
    given: 2,
    table: 'authors',
  },
  explanation: [
    '`CASE middle WHEN NULL` tests `middle = NULL`, which is never TRUE. With no `ELSE`, a `CASE` that matches nothing gives NULL. Write `CASE WHEN middle IS NULL` instead.',
    'Most operators give NULL when any input is NULL. A few functions skip it.',
  ],
  experiments: [
    {
      ask: "Use `COALESCE(middle, 'none')` instead.",
      query: `SELECT given
FROM authors
WHERE COALESCE(middle, 'none') = 'none'`,
      outcome:
        'It finds Bo, and also Cy, whose middle name really is “none”. A stand-in value can collide with real data.',
      rows: [['Bo'], ['Cy']],
    },
    {
      ask: 'For Bo, compare `||` with `CONCAT`, and try `books * 0` and `GREATEST`.',
      query: `SELECT given || middle AS joined,
  CONCAT(given, middle),
  books * 0 AS zero,
  GREATEST(books, 1)
FROM authors WHERE given = 'Bo'`,
      outcome:
        '`||` gives NULL, and so does multiplying by 0. `CONCAT` and `GREATEST` skip the NULL.',
      rows: [[null, 'Bo', null, '1']],
    },
    {
      ask: 'Divide 10 by `NULLIF(books, 0)`. Then take the `NULLIF` away.',
      query: `SELECT given, 10 / NULLIF(books, 0) AS share
FROM authors`,
      outcome:
        'Dividing by NULL gives NULL, but dividing by 0 is an error. `NULLIF` turns the one into the other.',
      rows: [
        ['Ada', '5'],
        ['Bo', null],
        ['Cy', null],
      ],
    },
  ],
  exercise: {
    task: 'For each author, return one column: `given`, a space and `middle`. Where `middle` is NULL, return just `given`, with no space.',
    hint: "`' ' || middle` is NULL when `middle` is, which you can put to use.",
    answer: "SELECT given || COALESCE(' ' || middle, '') FROM authors",
    alsoRight:
      "SELECT CASE WHEN middle IS NULL THEN given ELSE given || ' ' || middle END FROM authors",
    mistake: "SELECT given || ' ' || middle FROM authors",
  },
};
