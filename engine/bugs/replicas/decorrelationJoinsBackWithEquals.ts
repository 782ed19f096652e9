import { decorrelateByDomain } from '../../optimize/rules/subquery/decorrelateByDomain.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const decorrelationJoinsBackWithEquals: Bug = {
  id: 'decorrelation-joins-back-with-equals',
  title: 'Decorrelation joins back with =',
  engine: 'Calcite',
  url: 'https://github.com/apache/calcite/pull/4332',
  report: '#4332',
  kind: 'decorrelation',
  evidence: 'stated',
  story:
    'A correlated subquery was computed once for each different outer value, and the results were joined back with plain equality. NULL is one of those values, and = never finds it again, so its result was lost.',
  example: {
    setup: `CREATE TABLE visitors (id INT NOT NULL, floor_no INT);
CREATE TABLE doors (floor_no INT NOT NULL, open_to_all BOOLEAN NOT NULL);

INSERT INTO visitors VALUES (1, 2), (2, NULL);
INSERT INTO doors VALUES (2, FALSE), (0, TRUE);
`,
    query: `SELECT v.id
FROM visitors v
WHERE EXISTS (
  SELECT 1 FROM doors d
  WHERE d.floor_no = v.floor_no
     OR d.open_to_all
)`,
  },
  guards: [dropGuard(decorrelateByDomain, 'outer-never-null')],
};
