import { topOneWindowToNullSafeAggregate } from '../../optimize/rules/window/topOneWindowToAggregate.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const topOneDropsTies: Bug = {
  id: 'top-one-drops-ties',
  title: 'RANK() <= 1 keeps one of the rows that tie',
  engine: 'MonetDB',
  url: 'https://github.com/MonetDB/MonetDB/issues/7990',
  report: '#7990',
  kind: 'top-one-window',
  evidence: 'inferred',
  story:
    'Two rows shared rank 1, and a filter on that rank gave only the first. The report shows the wrong rows, and this model gets them by treating RANK like ROW_NUMBER, whose first row an aggregate can pick.',
  example: {
    setup: `CREATE TABLE laps (race INT, driver TEXT, seconds INT NOT NULL);

INSERT INTO laps VALUES
  (1, 'Ada', 61), (1, 'Bo', 61), (1, 'Cy', 64);
`,
    query: `SELECT driver, seconds
FROM (
  SELECT driver, seconds,
    RANK() OVER (PARTITION BY race ORDER BY seconds) AS place
  FROM laps
) l
WHERE place <= 1`,
  },
  guards: [dropGuard(topOneWindowToNullSafeAggregate, 'one-first-row')],
};
