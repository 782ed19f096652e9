import type { Lesson } from '../lesson.ts';

export const arraysAndJson: Lesson = {
  id: 'arrays-and-json',
  title: 'NULL in arrays and JSON',
  traps: [],
  intro:
    'An array or a JSON document may be NULL, be empty, or hold a null. `->` takes a key’s value out of a document. Who has no phone, by this query?',
  setup: `CREATE TABLE people (name text PRIMARY KEY, profile jsonb, tags text[]);
INSERT INTO people VALUES
  ('Ada', '{"phone": "555"}', '{new}'),
  ('Bo', '{"phone": null}', '{new,NULL}'),
  ('Cy', '{}', '{}'),
  ('Di', NULL, NULL);`,
  query: `SELECT name
FROM people
WHERE profile -> 'phone' IS NULL`,
  rows: [['Cy'], ['Di']],
  candidates: {
    query: `SELECT name, profile, profile -> 'phone' AS "-> 'phone'", profile -> 'phone' IS NULL AS "IS NULL" FROM people`,
    given: 2,
    table: 'people',
  },
  explanation: [
    'JSON’s `null` is a value like any other, and not SQL’s NULL. So Bo’s phone is not NULL.',
    'A missing key does give SQL’s NULL, and so does a document that is NULL itself.',
  ],
  experiments: [
    {
      ask: 'Use `->>`, which gives the value as text.',
      query: `SELECT name
FROM people
WHERE profile ->> 'phone' IS NULL`,
      outcome: 'Bo comes back too. `->>` turns JSON’s `null` into SQL’s NULL.',
      rows: [['Bo'], ['Cy'], ['Di']],
    },
    {
      ask: 'Look for the people who lack the tag `vip`.',
      query: `SELECT name
FROM people
WHERE 'vip' <> ALL (tags)`,
      outcome:
        'Nobody has it, yet only Ada and Cy come back. This is `NOT IN` again: Bo’s NULL item might be `vip`, and Di’s whole array is unknown.',
      rows: [['Ada'], ['Cy']],
    },
    {
      ask: 'Count the tags in two ways.',
      query: `SELECT name,
  cardinality(tags),
  array_length(tags, 1)
FROM people`,
      outcome: 'Both count Bo’s NULL item. For Cy’s empty array, one gives 0 and the other NULL.',
      rows: [
        ['Ada', '1', '1'],
        ['Bo', '2', '2'],
        ['Cy', '0', null],
        ['Di', null, null],
      ],
    },
  ],
  exercise: {
    task: 'Return the `name` of everyone who is not known to have the tag `vip`, whatever NULLs there are.',
    hint: "`'vip' = ANY (tags)` is TRUE just for those who have it. Keep both FALSE and UNKNOWN.",
    answer: `SELECT name FROM people
WHERE ('vip' = ANY (tags)) IS NOT TRUE`,
    alsoRight: "SELECT name FROM people WHERE array_position(tags, 'vip') IS NULL",
    mistake: "SELECT name FROM people WHERE 'vip' <> ALL (tags) OR tags IS NULL",
  },
};
