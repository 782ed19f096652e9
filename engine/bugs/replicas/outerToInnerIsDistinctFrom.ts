import { rejectsPadding } from '../../facts/outcomes.ts';
import { outerJoinToInner } from '../../optimize/rules/join/outerJoinToInner.ts';
import type { Expr } from '../../plan/expression.ts';
import { say } from '../../plan/phrase.ts';
import { replaceParts } from '../../plan/traverse.ts';
import { swapGuard, type Bug } from '../bug.ts';

const asIfStrict = (condition: Expr): Expr =>
  replaceParts(condition, (part) =>
    part.kind === 'compare' && part.operator === 'IS DISTINCT FROM'
      ? { ...part, operator: '<>' }
      : undefined,
  );

export const outerToInnerIsDistinctFrom: Bug = {
  id: 'outer-to-inner-is-distinct-from',
  title: 'IS DISTINCT FROM makes a left join inner',
  engine: 'Greenplum ORCA',
  url: 'https://github.com/greenplum-db/gporca/pull/327',
  report: '#327',
  kind: 'outer-to-inner',
  evidence: 'stated',
  story:
    'IS DISTINCT FROM was taken to reject NULLs, as an ordinary comparison does. The left join beneath it became an inner join, and lost the padded rows for which the test is TRUE.',
  example: {
    setup: `CREATE TABLE catalog (sku INT NOT NULL, price INT NOT NULL);
CREATE TABLE shelf (sku INT NOT NULL, price INT NOT NULL);

INSERT INTO catalog VALUES (1, 5), (2, 8), (3, 4);
INSERT INTO shelf VALUES (1, 5), (2, 9);
`,
    query: `SELECT c.sku
FROM catalog c
LEFT JOIN shelf s ON s.sku = c.sku
WHERE c.price IS DISTINCT FROM s.price`,
  },
  guards: [
    swapGuard(outerJoinToInner, 'rejects-padding', {
      requires: 'the condition rejects padded rows, reading IS DISTINCT FROM as <>',
      violation: ({ join, side, conjunct }) =>
        rejectsPadding(asIfStrict(conjunct), join[side])
          ? undefined
          : say`${conjunct} can be TRUE for a padded row`,
    }),
  ],
};
