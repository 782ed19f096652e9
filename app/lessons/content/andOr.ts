import type { Lesson } from '../lesson.ts';

export const andOr: Lesson = {
  id: 'and-or',
  title: 'When NULL does not matter',
  traps: [4],
  intro:
    'Each offer is valid from day `opens` to day `closes`, and some of those days are missing. Which offers are certainly not valid on day 5?',
  setup: `CREATE TABLE offers (name text NOT NULL, opens integer, closes integer);
INSERT INTO offers VALUES ('Tea', 1, 9), ('Jam', NULL, 3), ('Pie', NULL, 9), ('Bun', 7, NULL);`,
  query: `SELECT name
FROM offers
WHERE NOT (5 BETWEEN opens AND closes)`,
  rows: [['Jam'], ['Bun']],
  candidates: {
    query: 'SELECT name, opens, closes, NOT (5 BETWEEN opens AND closes) AS "NOT (…)" FROM offers',
    given: 3,
    table: 'offers',
  },
  explanation: [
    '`BETWEEN` means `5 >= opens AND 5 <= closes`. Jam closed on day 3, so it does not matter when it opened: UNKNOWN AND FALSE is FALSE, and NOT makes that TRUE. For Pie the missing day does matter, so the answer is UNKNOWN.',
    'One FALSE settles an AND. One TRUE settles an OR.',
  ],
  experiments: [
    {
      ask: 'Make Pie close on day 4.',
      edit: ["'Pie', NULL, 9", "'Pie', NULL, 4"],
      outcome: 'Pie comes back, though its opening day is still missing.',
      rows: [['Jam'], ['Pie'], ['Bun']],
    },
    {
      ask: 'Try `opens < 5 OR closes > 5`.',
      query: `SELECT name
FROM offers
WHERE opens < 5 OR closes > 5`,
      outcome: 'Tea and Pie come back. For Pie, UNKNOWN OR TRUE is TRUE.',
      rows: [['Tea'], ['Pie']],
    },
  ],
  exercise: {
    task: 'Now let a missing day mean “no limit”. List the `name` of each offer that is valid on day 5. An offer is valid on its opening and closing days too.',
    hint: 'Each of the two tests should also pass when its day is NULL.',
    answer: `SELECT name FROM offers
WHERE (opens <= 5 OR opens IS NULL) AND (closes >= 5 OR closes IS NULL)`,
    alsoRight: 'SELECT name FROM offers WHERE (5 BETWEEN opens AND closes) IS NOT FALSE',
    mistake: 'SELECT name FROM offers WHERE 5 BETWEEN opens AND closes',
  },
  shows: 'truth tables',
};
