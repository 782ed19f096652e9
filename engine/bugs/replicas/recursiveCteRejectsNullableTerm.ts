import { mayBeNull } from '../../facts/fact.ts';
import { aggregated } from '../../facts/nullabilityRules.ts';
import type { Rule } from '../../optimize/rule.ts';
import type { Recursive } from '../../plan/node.ts';
import { say } from '../../plan/phrase.ts';
import { SqlError } from '../../base/error.ts';
import type { Bug } from '../bug.ts';
import { ANCHOR_SCHEMA, DATAFUSION_REPORT } from '../datafusion22034.ts';

const alignToAnchor: Rule<{ node: Recursive; position: number }> = {
  id: 'align-recursive-term-strictly',
  title: 'Align term to anchor',
  summary: "Demands that the recursive term fit the anchor's schema, nullability included.",
  matches(node, context) {
    if (node.kind !== 'recursive') return [];
    const { anchor, term } = node;
    const clashes = (position: number): boolean =>
      context.outputNullability(term.root, term.columns[position]).nullable &&
      !context.outputNullability(anchor.root, anchor.columns[position]).nullable;
    return node.columns
      .map((_, position) => ({ node, position }))
      .filter(({ position }) => clashes(position));
  },
  guards: [],
  rewrite({ node, position }) {
    const message = `Planning failed: column ${position + 1} of ${node.name}, "${node.columns[position].name}", may be NULL in the recursive term but is never NULL in the anchor.`;
    throw new SqlError('bind', message, node.span);
  },
  account: ({ node, position }) => ({
    explanation: say`The anchor's ${node.anchor.columns[position]} is never NULL and the recursive term's is taken to be nullable, so planning fails where it should widen the column.`,
    focus: node.term.columns[position],
  }),
};

export const recursiveCteRejectsNullableTerm: Bug = {
  ...DATAFUSION_REPORT,
  id: 'recursive-cte-rejects-nullable-term',
  title: 'Recursive CTE rejects a nullable term',
  evidence: 'stated',
  story:
    "In version 54.0.0, the recursive term had to fit the anchor's schema, nullability included. So a valid query with 0 AS level in its anchor and MIN(level) + 1, which counted as nullable, in its recursive term could not be planned. Writing SUM(0) AS level hid the fault.",
  example: {
    setup: `CREATE TABLE deals (rep INTEGER, amount INTEGER);
CREATE TABLE staff (rep INTEGER, boss INTEGER);

INSERT INTO deals VALUES (1, 100), (2, 40), (2, 10), (3, 70);
INSERT INTO staff VALUES (1, NULL), (2, 1), (3, 2);
`,
    query: `WITH RECURSIVE totals AS (
  SELECT rep, SUM(amount) AS amount, 0 AS level
  FROM deals GROUP BY rep
  UNION ALL
  SELECT s.boss, SUM(t.amount), MIN(t.level) + 1
  FROM totals t JOIN staff s ON s.rep = t.rep
  WHERE s.boss IS NOT NULL GROUP BY s.boss
)
SELECT * FROM totals`,
  },
  nullability: {
    ...ANCHOR_SCHEMA,
    aggregate: (args, call) =>
      call.fn.fewestValues === 0
        ? aggregated(args, call, undefined)
        : mayBeNull('aggregate', () => say`the bug takes every aggregate but COUNT to be nullable`),
  },
  operator: alignToAnchor,
};
