import type { Lesson } from '../lesson.ts';

export const allAndAny: Lesson = {
  id: 'all-and-any',
  title: 'ALL is not MAX',
  traps: [8],
  intro: 'Which of our bids beat every rival? One rival’s bid is sealed, so its amount is NULL.',
  setup: `CREATE TABLE bids (name text NOT NULL, amount integer NOT NULL);
INSERT INTO bids VALUES ('Ada', 30), ('Bo', 10);

CREATE TABLE rivals (amount integer);
INSERT INTO rivals VALUES (20), (NULL);`,
  query: `SELECT name
FROM bids
WHERE amount > ALL (SELECT amount FROM rivals)`,
  rows: [],
  candidates: {
    query:
      'SELECT name, amount, amount > ALL (SELECT amount FROM rivals) AS "amount > ALL (…)" FROM bids',
    given: 2,
    table: 'bids',
  },
  explanation: [
    '`> ALL` is one long AND. Bo loses to 20, which settles it. Ada beats 20, but may or may not beat the sealed bid.',
    '`> ANY` is one long OR, and `IN` is the same as `= ANY`. All of them have three possible answers.',
  ],
  experiments: [
    {
      ask: 'Compare with `MAX(amount)` instead.',
      query: `SELECT name
FROM bids
WHERE amount > (SELECT MAX(amount) FROM rivals)`,
      outcome: 'Ada comes back, because `MAX` skips the NULL. `MIN` does so too.',
      rows: [['Ada']],
    },
    {
      ask: 'Keep `ALL`, and delete both rivals.',
      edit: ['INSERT INTO rivals VALUES (20), (NULL);', ''],
      outcome:
        'Both bids win: ALL of nothing is TRUE, and ANY of nothing is FALSE. `MAX` of nothing is NULL, so that version would return nobody.',
      rows: [['Ada'], ['Bo']],
    },
    {
      ask: 'Put an `IN` in the select list, to see its value.',
      query: `SELECT name,
  amount IN (SELECT amount FROM rivals) AS tied
FROM bids`,
      outcome: 'It is NULL for both, not false. An UNKNOWN in a result is shown as NULL.',
      rows: [
        ['Ada', null],
        ['Bo', null],
      ],
    },
  ],
  exercise: {
    task: 'List the `name` of each bid that is higher than every known rival amount. If no rival amount is known, every bid counts.',
    hint: '`MAX` fails when there are no rivals, and plain `ALL` fails when one is NULL.',
    answer: `SELECT name FROM bids
WHERE amount > ALL (SELECT amount FROM rivals WHERE amount IS NOT NULL)`,
    alsoRight:
      'SELECT name FROM bids b WHERE NOT EXISTS (SELECT 1 FROM rivals r WHERE r.amount >= b.amount)',
    mistake: `SELECT name
FROM bids
WHERE amount > (SELECT MAX(amount) FROM rivals)`,
  },
};
