import { usesOf, type Use } from '../../facts/usage.ts';
import { conjunctsOf } from '../../plan/build.ts';
import type { Bug } from '../bug.ts';
import { markOperator } from '../markOperator.ts';

/** A filter on just IN or NOT IN became a semi or anti join, and needed no mark. */
function isWholeConjunct({ within }: Use): boolean {
  if (within?.node.kind !== 'filter') return false;
  const { whole, parent } = within;
  if (parent?.kind === 'not') return conjunctsOf(whole).includes(parent);
  return !parent || (parent === whole && whole.kind === 'and');
}

export const markJoinTwoValued: Bug = {
  id: 'mark-join-two-valued',
  title: 'A mark that cannot be NULL',
  engine: 'DataFusion',
  url: 'https://github.com/apache/datafusion/issues/21309',
  report: '#21309',
  kind: 'mark-join',
  evidence: 'stated',
  story:
    'A subquery test used as a value ran as a join whose mark could only be TRUE or FALSE. A test that should have been UNKNOWN came out FALSE, which a NOT then makes TRUE.',
  example: {
    setup: `CREATE TABLE guests (
  id INT NOT NULL,
  badge INT,
  vip BOOLEAN NOT NULL
);
CREATE TABLE banned (badge INT);

INSERT INTO guests VALUES
  (1, 10, TRUE), (2, 20, FALSE), (3, 10, FALSE);
INSERT INTO banned VALUES (10), (NULL);
`,
    query: `SELECT id
FROM guests
WHERE vip OR badge NOT IN (
  SELECT badge FROM banned
)`,
  },
  operator: markOperator({
    id: 'mark-two-valued',
    title: 'Two-valued mark',
    label: 'TRUE or FALSE, never NULL',
    fault: 'can only mark a row TRUE or FALSE',
    takes: ({ mark }, { plan }) => !usesOf(mark, plan).every(isWholeConjunct),
    mark: ({ mark }) => mark === true,
  }),
};
