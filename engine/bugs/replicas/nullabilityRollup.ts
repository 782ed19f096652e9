import { neverNull } from '../../facts/fact.ts';
import { say } from '../../plan/phrase.ts';
import type { Bug } from '../bug.ts';
import { PETS } from '../tables.ts';

export const nullabilityRollup: Bug = {
  id: 'nullability-rollup',
  title: 'NOT NULL survives ROLLUP',
  engine: 'MonetDB',
  url: 'https://github.com/MonetDB/MonetDB/issues/7973',
  report: '#7973',
  kind: 'nullability-inference',
  evidence: 'inferred',
  story:
    'A test for NULL on a ROLLUP key did not see the NULL of the total row, if the column itself held no NULL. The report shows the wrong rows, and this model gets them by letting the key keep the NOT NULL of its input. Unlike the report, it needs that NOT NULL in the schema.',
  example: {
    setup: PETS,
    query: `SELECT owner_id, n
FROM (
  SELECT owner_id, COUNT(*) AS n
  FROM pets
  GROUP BY ROLLUP (owner_id)
) r
WHERE owner_id IS NOT NULL`,
  },
  nullability: {
    groupingKey: (input, key, { sets }) =>
      !input.nullable && sets?.some((set) => !set.includes(key))
        ? neverNull(
            'grouping set',
            () => say`the bug forgets the grouping sets that leave it out`,
            input,
          )
        : input,
  },
};
