import { canFail } from '../../../facts/failure.ts';
import { and, conjunctsOf } from '../../../plan/build.ts';
import { dependsOn, reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { AnyJoin } from '../../../plan/joins.ts';
import type { PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { withConjuncts, without } from '../shapes.ts';
import { isLateral, rejoined } from './lateral.ts';

interface Match {
  readonly join: AnyJoin;
  readonly pulled: readonly Expr[];
  readonly right: PlanNode;
}

function matchAt(join: AnyJoin): Match | undefined {
  const { left, right } = join;
  // What can fail goes along, to stay behind the correlated conjuncts.
  const goes = (conjunct: Expr): boolean => reads(conjunct, left) || canFail(conjunct);
  if (right.kind === 'filter') {
    const pulled = conjunctsOf(right.condition).filter(
      (each) => goes(each) || dependsOn(right.input, left),
    );
    return { join, pulled, right: withConjuncts(right, without(right.condition, pulled)) };
  }
  if (right.kind !== 'join' || right.type !== 'inner' || !reads(right.on, left)) return undefined;
  const pulled = conjunctsOf(right.on).filter(goes);
  return { join, pulled, right: { ...right, on: and(without(right.on, pulled)) } };
}

/** The conjuncts join `on` and not the IN comparison, since only that may make a mark NULL. */
export const pullCorrelatedFilter: Rule<Match> = {
  id: 'pull-correlated-filter',
  title: 'Correlation → join condition',
  summary: "Moves a lateral subquery's correlated filter up into the join's condition.",
  matches: (node) =>
    isLateral(node) ? [matchAt(node)].filter((match) => match !== undefined) : [],
  guards: [],
  rewrite: ({ join, pulled, right }) => rejoined(join, right, pulled),
  account: ({ join, pulled, right }) => ({
    explanation: say`${and(pulled)} moves up into the join's condition${dependsOn(right, join.left) ? '' : ', so the subquery no longer runs for each outer row'}.`,
  }),
};
