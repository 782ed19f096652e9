import { capitalized } from '../../../base/wording.ts';
import { rejectsPadding } from '../../../facts/outcomes.ts';
import { conjunctsOf } from '../../../plan/build.ts';
import { reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { narrowedType, needsMatch, pads, SIDES, type Side } from '../../../plan/joins.ts';
import type { Join, PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import { inputsOf, mapInputs } from '../../../plan/traverse.ts';
import type { Rule } from '../../rule.ts';

export interface Padding {
  readonly above: PlanNode;
  readonly join: Join;
  readonly side: Side;
  readonly conjunct: Expr;
}

/** The condition that every row of the node's inputs must meet to count at all. */
function conditionOf(node: PlanNode): Expr | undefined {
  if (node.kind === 'filter') return node.condition;
  return node.kind === 'join' && needsMatch(node) ? node.on : undefined;
}

function paddingsUnder(above: PlanNode): Padding[] {
  const condition = conditionOf(above);
  if (!condition) return [];
  return inputsOf(above).flatMap((join) => {
    if (join.kind !== 'join' || join.type === 'single') return [];
    return SIDES.filter((side) => pads(join, side)).flatMap((side) =>
      conjunctsOf(condition)
        .filter((conjunct) => reads(conjunct, join[side]))
        .map((conjunct) => ({ above, join, side, conjunct })),
    );
  });
}

/**
 * `WHERE o.total > 0` drops every padded row, so padding is wasted. `WHERE o.total IS NULL` and
 * `WHERE a IS DISTINCT FROM o.total` keep such rows.
 */
export const outerJoinToInner: Rule<Padding> = {
  id: 'outer-join-to-inner',
  title: 'Outer → inner join',
  summary: 'Stops an outer join from padding rows that a condition above it would drop anyway.',
  matches: paddingsUnder,
  guards: [
    {
      id: 'rejects-padding',
      requires: 'the condition cannot be TRUE when all columns of the padded side are NULL',
      protects: 'rows',
      violation: ({ join, side, conjunct }) =>
        rejectsPadding(conjunct, join[side])
          ? undefined
          : say`${conjunct} can be TRUE for a padded row`,
    },
  ],
  rewrite: (match) =>
    mapInputs(match.above, (input) =>
      input === match.join ? { ...match.join, type: narrowedType(match.join, match.side) } : input,
    ),
  account: (match) => ({
    title: `${capitalized(match.join.type)} → ${narrowedType(match.join, match.side)} join`,
    explanation: say`${match.conjunct} drops every row whose ${match.side} side is padded with NULLs, so the join need not make such rows.`,
    withheld: say`The ${match.join.type} join still pads its ${match.side} side`,
    span: match.join.span,
  }),
};
