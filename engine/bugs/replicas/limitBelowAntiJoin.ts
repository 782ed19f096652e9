import { pushLimitThroughJoin } from '../../optimize/rules/limit/pushLimitThroughJoin.ts';
import { preserves } from '../../plan/joins.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';

export const limitBelowAntiJoin: Bug = {
  id: 'limit-below-anti-join',
  title: 'ORDER BY and LIMIT pushed below an anti join',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/16638',
  report: '#16638',
  kind: 'limit-pushdown',
  evidence: 'stated',
  story:
    'A sort with a LIMIT was pushed to the left side of an anti join. The join dropped one of the few rows that were left, and no later row could take its place.',
  example: {
    setup: `CREATE TABLE tickets (id INT NOT NULL);
CREATE TABLE closed (id INT NOT NULL);

INSERT INTO tickets VALUES (11), (12), (13);
INSERT INTO closed VALUES (11);
`,
    query: `SELECT t.id
FROM tickets t
LEFT ANTI JOIN closed c ON c.id = t.id
ORDER BY t.id
LIMIT 2`,
  },
  guards: [
    swapGuard(pushLimitThroughJoin, 'keeps-every-row', {
      requires: 'the join keeps the rows of that side that have no match, as an anti join does too',
      violation: ({ below, side }) =>
        preserves(below, side) ? undefined : say`the join may drop some of the first ${side} rows`,
    }),
  ],
};
