import type { Lesson } from '../lesson.ts';

export const rowValues: Lesson = {
  id: 'row-values',
  title: 'Pairs with a NULL in them',
  traps: [20],
  intro:
    'Which requests ask for a slot that is not booked? One booking has a room, but no day yet.',
  setup: `CREATE TABLE requests (name text NOT NULL, room integer, day integer);
INSERT INTO requests VALUES ('Ada', 1, 5), ('Bo', 2, 5), ('Cy', 3, NULL);

CREATE TABLE booked (room integer, day integer);
INSERT INTO booked VALUES (1, NULL);`,
  query: `SELECT name
FROM requests
WHERE (room, day) NOT IN (
  SELECT room, day FROM booked
)`,
  rows: [['Bo'], ['Cy']],
  candidates: {
    query:
      'SELECT name, room, day, (room, day) NOT IN (SELECT room, day FROM booked) AS "NOT IN (…)" FROM requests',
    given: 3,
    table: 'requests',
  },
  explanation: [
    'Pairs are compared part by part, joined by AND. One part that differs makes them different, whatever the other is. Bo and Cy want other rooms, so the missing days do not matter.',
    'Ada wants room 1, and the booking might be for her day.',
  ],
  experiments: [
    {
      ask: 'Make the booking’s room NULL too.',
      edit: ['VALUES (1, NULL)', 'VALUES (NULL, NULL)'],
      outcome: 'Nobody comes back. That booking might now be any slot.',
      rows: [],
    },
    {
      ask: 'Ask whether each pair `IS NULL`, and whether it `IS NOT NULL`.',
      query: `SELECT name,
  (room, day) IS NULL AS is_null,
  (room, day) IS NOT NULL AS not_null
FROM requests`,
      outcome:
        'Cy’s pair is neither. The first test needs every part to be NULL, and the second needs none to be.',
      rows: [
        ['Ada', 'f', 't'],
        ['Bo', 'f', 't'],
        ['Cy', 'f', 'f'],
      ],
    },
  ],
  exercise: {
    task: 'List the `name` of each request that lacks a room, a day or both.',
    hint: '`(room, day) IS NULL` finds only those that lack both.',
    answer: 'SELECT name FROM requests WHERE room IS NULL OR day IS NULL',
    alsoRight: 'SELECT name FROM requests WHERE NOT ((room, day) IS NOT NULL)',
    mistake: 'SELECT name FROM requests WHERE (room, day) IS NULL',
  },
};
