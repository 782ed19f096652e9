import { pushLimitThroughJoin } from '../../optimize/rules/limit/pushLimitThroughJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const limitBelowFullJoin: Bug = {
  id: 'limit-below-full-join',
  title: 'LIMIT pushed below a full join',
  engine: 'Presto',
  url: 'https://github.com/prestodb/presto/issues/12638',
  report: '#12638',
  kind: 'limit-pushdown',
  evidence: 'stated',
  story:
    'A LIMIT was pushed to the inputs of a full join. Rows lost the matches that were cut, and came out padded with NULL. The example adds an ORDER BY, so that only one answer is right.',
  example: {
    setup: `CREATE TABLE sent (parcel INT NOT NULL);
CREATE TABLE received (parcel INT NOT NULL);

INSERT INTO sent VALUES (10), (20);
INSERT INTO received VALUES (20), (10);
`,
    query: `SELECT s.parcel AS sent, r.parcel AS received
FROM sent s
FULL JOIN received r ON r.parcel = s.parcel
ORDER BY s.parcel NULLS FIRST
LIMIT 1`,
  },
  guards: [dropGuard(pushLimitThroughJoin, 'side-not-padded')],
};
