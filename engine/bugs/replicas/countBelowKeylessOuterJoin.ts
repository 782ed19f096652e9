import { pushCountThroughOuterJoin } from '../../optimize/rules/aggregate/pushAggregateThroughOuterJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const countBelowKeylessOuterJoin: Bug = {
  id: 'count-below-keyless-outer-join',
  title: 'COUNT(*) below a left join with no key',
  engine: 'Trino',
  url: 'https://github.com/trinodb/trino/pull/30989',
  report: '#30989',
  kind: 'aggregate-pushdown',
  evidence: 'stated',
  story:
    'An aggregate was pushed below a left join that had no equality to group by. Over an empty right side it still gave a row, which the join took for a match. COUNT(*) came out as 0, though the padded row makes it 1.',
  example: {
    setup: `CREATE TABLE shops (id INT PRIMARY KEY);
CREATE TABLE holidays (day DATE);

INSERT INTO shops VALUES (1), (2);
`,
    query: `SELECT s.id, COUNT(*) AS lines
FROM shops s
LEFT JOIN holidays h ON TRUE
GROUP BY s.id`,
  },
  guards: [dropGuard(pushCountThroughOuterJoin, 'no-row-from-nothing')],
};
