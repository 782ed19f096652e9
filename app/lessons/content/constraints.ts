import type { Lesson } from '../lesson.ts';

export const constraints: Lesson = {
  id: 'constraints',
  title: 'CHECK lets NULL in',
  traps: [5],
  intro:
    'This table has the constraint `CHECK (price > 0)`, and all three rows were accepted. The query tests the very same condition.',
  setup: `CREATE TABLE items (name text NOT NULL, price integer CHECK (price > 0));
INSERT INTO items VALUES ('Pen', 2), ('Ink', NULL), ('Pad', 5);`,
  query: `SELECT name
FROM items
WHERE price > 0`,
  rows: [['Pen'], ['Pad']],
  candidates: {
    query: 'SELECT name, price, price > 0 AS "price > 0" FROM items',
    given: 2,
    table: 'items',
  },
  explanation: [
    '`WHERE`, `ON` and `HAVING` keep a row only when the condition is TRUE. `CHECK` refuses a row only when it is FALSE. Ink is UNKNOWN, so it gets into the table but not into the answer.',
    'Foreign keys are as lenient: if any column of the key is NULL, the others are not checked at all. To keep NULL out, declare the column `NOT NULL`.',
  ],
  experiments: [
    {
      ask: 'Try to set the price of Pen to 0. Then make it NULL: select the cell and press Delete.',
      edit: ["('Pen', 2)", "('Pen', NULL)"],
      outcome: 'The 0 is refused and the NULL is accepted. Now Pen drops out of the answer too.',
      rows: [['Pad']],
    },
    {
      ask: 'Test the condition as `CHECK` does, with `IS NOT FALSE`.',
      query: `SELECT name
FROM items
WHERE (price > 0) IS NOT FALSE`,
      outcome: 'All three rows come back.',
      rows: [['Pen'], ['Ink'], ['Pad']],
    },
    {
      ask: 'Add a foreign key of two columns, and a row that names a shelf in a room that does not exist.',
      edit: [
        'CREATE TABLE items',
        `CREATE TABLE shelves (room integer, shelf integer, PRIMARY KEY (room, shelf));
CREATE TABLE stock (room integer, shelf integer, FOREIGN KEY (room, shelf) REFERENCES shelves);
INSERT INTO stock VALUES (9, NULL);

CREATE TABLE items`,
      ],
      query: `SELECT room, shelf
FROM stock`,
      outcome: 'The row is accepted although there is no room 9, because its shelf is NULL.',
      rows: [['9', null]],
    },
  ],
  exercise: {
    task: 'The shop plans a new rule, `CHECK (price < 4)`. List the `name` of each item that the rule would accept.',
    hint: '`CHECK` accepts both TRUE and UNKNOWN.',
    answer: 'SELECT name FROM items WHERE (price < 4) IS NOT FALSE',
    alsoRight: 'SELECT name FROM items WHERE price IS NULL OR price <= 3',
    mistake: 'SELECT name FROM items WHERE price < 4',
  },
};
