import { constantOutOfSum } from '../../optimize/rules/aggregate/constantOutOfSum.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const sumPlusConstant: Bug = {
  id: 'sum-plus-constant',
  title: 'A constant summed for NULL rows',
  engine: 'Databend',
  url: 'https://github.com/databendlabs/databend/pull/15870',
  report: '#15870',
  kind: 'aggregate-rewrite',
  evidence: 'stated',
  story:
    'SUM(x + k) was rewritten as SUM(x) + k * COUNT(*). SUM skips the rows where x is NULL and COUNT(*) does not, so the constant was added too often.',
  example: {
    setup: SENSORS,
    query: `SELECT SUM(reading + 100) AS total
FROM sensors`,
  },
  guards: [dropGuard(constantOutOfSum, 'never-null')],
};
