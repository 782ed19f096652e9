import { pushLimitThroughUnion } from '../../optimize/rules/limit/pushLimitThroughUnion.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const offsetBelowUnion: Bug = {
  id: 'offset-below-union',
  title: 'OFFSET applied in each input of a UNION ALL',
  engine: 'CrateDB',
  url: 'https://github.com/crate/crate/pull/9856',
  report: '#9856',
  kind: 'limit-pushdown',
  evidence: 'stated',
  story:
    "The OFFSET of an ordered UNION ALL was handed down to its inputs with the LIMIT. Each input skipped its only row, and nothing was left of two. The real plan raised the inputs' LIMIT by the OFFSET as well, which the model does not.",
  example: {
    setup: `CREATE TABLE indoors (reading INT NOT NULL);
CREATE TABLE outdoors (reading INT NOT NULL);

INSERT INTO indoors VALUES (21);
INSERT INTO outdoors VALUES (4);
`,
    query: `SELECT reading FROM indoors
UNION ALL
SELECT reading FROM outdoors
ORDER BY reading
LIMIT 10 OFFSET 1`,
  },
  guards: [dropGuard(pushLimitThroughUnion, 'no-offset')],
};
