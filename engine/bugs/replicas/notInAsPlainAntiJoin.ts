import { markToAntiJoin } from '../../optimize/rules/subquery/markToAntiJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const notInAsPlainAntiJoin: Bug = {
  id: 'not-in-as-plain-anti-join',
  title: 'NOT IN as a plain anti join',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/8241',
  report: '#8241',
  kind: 'not-in',
  evidence: 'stated',
  story:
    'NOT IN over a subquery was planned as an ordinary anti join. That join treats an UNKNOWN comparison as a miss, so rows came back that a NULL on either side should have removed.',
  example: {
    setup: `CREATE TABLE guests (badge INT);
CREATE TABLE banned (badge INT);

INSERT INTO guests VALUES (10), (20), (NULL);
INSERT INTO banned VALUES (10), (NULL);
`,
    query: `SELECT badge
FROM guests
WHERE badge NOT IN (
  SELECT badge FROM banned
)`,
  },
  guards: [dropGuard(markToAntiJoin, 'keys-never-null')],
};
