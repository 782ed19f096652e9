import type { Bug } from '../bug.ts';
import { keyCountOf, markOperator } from '../markOperator.ts';
import { SEATS_AND_BOOKED } from '../tables.ts';

export const rowNotInGlobalNullFlag: Bug = {
  id: 'row-not-in-global-null-flag',
  title: 'One NULL flag for a whole row',
  engine: 'DuckDB',
  url: 'https://github.com/duckdb/duckdb/pull/22683',
  report: '#22683',
  kind: 'multi-column-not-in',
  evidence: 'stated',
  story:
    'The join kept a single flag for whether the subquery held a NULL, which is enough for a key of one column. With row values it made every miss UNKNOWN, even where another column had already ruled the match out. The mechanism is spelled out in pull request 22549.',
  example: {
    setup: SEATS_AND_BOOKED,
    query: `SELECT aisle, place
FROM seats
WHERE (aisle, place) NOT IN (
  SELECT aisle, place FROM booked
)`,
  },
  operator: markOperator({
    id: 'mark-by-one-null-flag',
    title: 'One NULL flag for all keys',
    label: 'any NULL key makes a miss NULL',
    fault: 'marks a miss NULL as soon as any key on either side is NULL',
    takes: (join) => keyCountOf(join) > 1,
    mark({ mark, probeHasNull, buildHasNull }) {
      if (mark === true) return true;
      return probeHasNull || buildHasNull ? null : false;
    },
  }),
};
