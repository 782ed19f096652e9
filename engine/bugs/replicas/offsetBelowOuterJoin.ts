import { pushLimitThroughJoin } from '../../optimize/rules/limit/pushLimitThroughJoin.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const offsetBelowOuterJoin: Bug = {
  id: 'offset-below-outer-join',
  title: 'OFFSET applied below a left join too',
  engine: 'Databend',
  url: 'https://github.com/databendlabs/databend/pull/12686',
  report: '#12686',
  kind: 'limit-pushdown',
  evidence: 'stated',
  story:
    'A LIMIT was pushed below a left join with its OFFSET, so rows were skipped on both sides of the join. LIMIT 50 OFFSET 10 gave 40 rows.',
  example: {
    setup: `CREATE TABLE posts (id INT PRIMARY KEY);
CREATE TABLE pins (post_id INT);

INSERT INTO posts VALUES (1), (2), (3), (4);
INSERT INTO pins VALUES (2);
`,
    query: `SELECT p.id, n.post_id AS pinned
FROM posts p
LEFT JOIN pins n ON n.post_id = p.id
ORDER BY p.id
LIMIT 2 OFFSET 1`,
  },
  guards: [dropGuard(pushLimitThroughJoin, 'no-offset')],
};
