import { intersectInLists } from '../../optimize/rules/scalar/intersectInLists.ts';
import { dropGuard, type Bug } from '../bug.ts';
import { SENSORS } from '../tables.ts';

export const disjointInLists: Bug = {
  id: 'disjoint-in-lists',
  title: 'Disjoint IN lists folded to a constant',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/24246',
  report: '#24246',
  kind: 'in-list',
  evidence: 'stated',
  story:
    'Two IN lists on one column were merged as sets, and an empty result became the constant TRUE or FALSE. That holds for every value, but for NULL both tests are UNKNOWN.',
  example: {
    setup: SENSORS,
    query: `SELECT id
FROM sensors
WHERE reading NOT IN (10, 11, 12, 13)
   OR reading NOT IN (25, 26, 27, 28)`,
  },
  guards: [dropGuard(intersectInLists, 'null-unseen')],
};
