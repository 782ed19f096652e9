import { firstNullable } from '../../optimize/rules/guards.ts';
import { markToAntiJoin } from '../../optimize/rules/subquery/markToAntiJoin.ts';
import { ref } from '../../plan/build.ts';
import { columnsIn } from '../../plan/columns.ts';
import { swapGuard, type Bug } from '../bug.ts';

export const notInChecksColumnsNotExpression: Bug = {
  id: 'not-in-checks-columns-not-expression',
  title: 'NOT IN checks columns, not the expression',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/25474',
  report: '#25474',
  kind: 'not-in',
  evidence: 'stated',
  story:
    'To choose between a plain and a null-aware anti join, the planner asked whether the columns in the key may be NULL. But an expression such as NULLIF can be NULL even when all its columns are NOT NULL, and then the plain join kept its row.',
  example: {
    setup: `CREATE TABLE parcels (id INT NOT NULL, zone INT NOT NULL);
CREATE TABLE closed_zones (zone INT NOT NULL);

INSERT INTO parcels VALUES (1, 0), (2, 7), (3, 8);
INSERT INTO closed_zones VALUES (7);
`,
    query: `SELECT id
FROM parcels
WHERE NULLIF(zone, 0) NOT IN (
  SELECT zone FROM closed_zones
)`,
  },
  guards: [
    swapGuard(markToAntiJoin, 'keys-never-null', {
      requires: 'no column in either key can be NULL',
      violation({ join, keeps }, context) {
        const columns = columnsIn(join.comparison).map((column) => ref(column));
        return keeps === 'false' ? firstNullable(join, columns, context) : undefined;
      },
    }),
  ],
};
