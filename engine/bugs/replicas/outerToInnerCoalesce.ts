import { rejectsPadding } from '../../facts/outcomes.ts';
import { outerJoinToInner } from '../../optimize/rules/join/outerJoinToInner.ts';
import { say } from '../../plan/phrase.ts';
import { swapGuard, type Bug } from '../bug.ts';

export const outerToInnerCoalesce: Bug = {
  id: 'outer-to-inner-coalesce',
  title: 'COALESCE collapses a full join',
  engine: 'Spark',
  url: 'https://github.com/apache/spark/pull/14661',
  report: '#14661',
  kind: 'outer-to-inner',
  evidence: 'stated',
  story:
    'An IS NOT NULL test on an expression was read as a test on each column within it. On a COALESCE of both sides, which is there to bridge their NULLs, that turned a full join into an inner one.',
  example: {
    setup: `CREATE TABLE morning (staff_id INT NOT NULL);
CREATE TABLE evening (staff_id INT NOT NULL);

INSERT INTO morning VALUES (1), (2);
INSERT INTO evening VALUES (2), (3);
`,
    query: `SELECT COALESCE(m.staff_id, e.staff_id) AS staff_id
FROM morning m
FULL JOIN evening e ON e.staff_id = m.staff_id
WHERE COALESCE(m.staff_id, e.staff_id) IS NOT NULL`,
  },
  guards: [
    swapGuard(outerJoinToInner, 'rejects-padding', {
      requires: 'the condition rejects padded rows, or is any IS NOT NULL that mentions that side',
      violation({ join, side, conjunct }) {
        const isNotNullTest = conjunct.kind === 'is' && conjunct.test === null && conjunct.negated;
        return isNotNullTest || rejectsPadding(conjunct, join[side])
          ? undefined
          : say`${conjunct} can be TRUE for a padded row`;
      },
    }),
  ],
};
