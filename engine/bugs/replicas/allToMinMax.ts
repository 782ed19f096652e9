import { quantifiedToMinMax } from '../../optimize/rules/subquery/quantifiedToMinMax.ts';
import { dropGuard, type Bug } from '../bug.ts';

export const allToMinMax: Bug = {
  id: 'all-to-min-max',
  title: 'ALL as a plain MIN or MAX',
  engine: 'Presto',
  url: 'https://github.com/prestodb/presto/issues/6653',
  report: '#6653',
  kind: 'quantified-comparison',
  evidence: 'inferred',
  story:
    "A comparison with ALL gave a wrong answer over a subquery with no rows, where it must be TRUE. This model gets there by comparing with the subquery's MIN or MAX, which is NULL over no rows.",
  example: {
    setup: `CREATE TABLE bids (id INT NOT NULL, amount INT NOT NULL);
CREATE TABLE rival_bids (amount INT);

INSERT INTO bids VALUES (1, 30), (2, 45);
`,
    query: `SELECT id
FROM bids
WHERE amount < ALL (
  SELECT amount FROM rival_bids
)`,
  },
  guards: [dropGuard(quantifiedToMinMax, 'non-empty-without-nulls')],
};
