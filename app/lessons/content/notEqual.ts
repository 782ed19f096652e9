import type { Lesson } from '../lesson.ts';

export const notEqual: Lesson = {
  id: 'not-equal',
  title: 'The rows that <> leaves out',
  traps: [2, 3],
  intro:
    'Everyone is either in Oslo or not in Oslo. So this query should return everyone, should it not?',
  setup: `CREATE TABLE people (name text NOT NULL, city text);
INSERT INTO people VALUES ('Ada', 'Oslo'), ('Bo', NULL), ('Cy', 'Rome');`,
  query: `SELECT name
FROM people
WHERE city = 'Oslo' OR city <> 'Oslo'`,
  rows: [['Ada'], ['Cy']],
  candidates: {
    query: "SELECT name, city, city = 'Oslo' OR city <> 'Oslo' AS \"… OR …\" FROM people",
    given: 2,
    table: 'people',
  },
  explanation: [
    "For Bo, `city = 'Oslo'` is UNKNOWN, and so is `city <> 'Oslo'`. Two UNKNOWNs do not add up to a TRUE.",
    'A condition splits a table into three parts, not two. The UNKNOWN part is in neither the answer nor its opposite.',
  ],
  experiments: [
    {
      ask: 'Give Bo a city: in the Data panel, double-click the NULL and type Lima.',
      edit: ["('Bo', NULL)", "('Bo', 'Lima')"],
      outcome: 'All three come back. The query looks right until the first NULL arrives.',
      rows: [['Ada'], ['Bo'], ['Cy']],
    },
    {
      ask: "Does `NOT (city = 'Oslo')` find Bo?",
      query: `SELECT name
FROM people
WHERE NOT (city = 'Oslo')`,
      outcome: 'No. NOT turns TRUE and FALSE round, but NOT UNKNOWN is still UNKNOWN.',
      rows: [['Cy']],
    },
    {
      ask: 'Surely `city = city` holds for everyone?',
      query: `SELECT name
FROM people
WHERE city = city`,
      outcome: 'Not for Bo. It is a roundabout way to write `city IS NOT NULL`.',
      rows: [['Ada'], ['Cy']],
    },
  ],
  exercise: {
    task: 'List the `name` of everyone who is not known to live in Oslo. That includes people with no city.',
    hint: 'Ask for the NULLs separately, or use `IS DISTINCT FROM`.',
    answer: "SELECT name FROM people WHERE city IS DISTINCT FROM 'Oslo'",
    alsoRight: "SELECT name FROM people WHERE city <> 'Oslo' OR city IS NULL",
    mistake: "SELECT name FROM people WHERE city <> 'Oslo'",
  },
};
