import { counted } from '../../../base/wording.ts';
import { and, conjunctsOf } from '../../../plan/build.ts';
import { reads } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import { isPlainInnerJoin, joinGroupOf } from '../../../plan/joinGroup.ts';
import { memoized } from '../../../plan/memo.ts';
import type { Join, PlanNode } from '../../../plan/node.ts';
import { say } from '../../../plan/phrase.ts';
import type { Rule } from '../../rule.ts';
import { cannotFail } from '../guards.ts';

interface Match {
  readonly inputs: readonly PlanNode[];
  readonly conjuncts: readonly Expr[];
  readonly reordered: PlanNode;
  readonly avoided: number;
}

const isCross = ({ on, left, right }: Join): boolean =>
  !conjunctsOf(on).some((each) => reads(each, left) && reads(each, right));

const reorderingAt = memoized((node: PlanNode): Match[] => {
  if (!isPlainInnerJoin(node)) return [];
  // A filter on one input moves with that input.
  const { joins, inputs, conjuncts } = joinGroupOf(node, ({ input }) => isPlainInnerJoin(input));
  const before = joins.filter(isCross).length;
  if (before === 0) return [];
  const sources = new Map(
    conjuncts.map((each) => [each, inputs.filter((input) => reads(each, input))]),
  );
  const waiting = new Set(inputs.slice(1));
  const unplaced = new Set(conjuncts);
  const readyWith = (input: PlanNode): Expr[] =>
    [...unplaced].filter((each) =>
      sources.get(each)?.every((source) => source === input || !waiting.has(source)),
    );
  let reordered = inputs[0];
  let after = 0;
  for (const join of joins) {
    const joinedTo = (right: PlanNode): Join => ({
      ...join,
      left: reordered,
      right,
      on: and(readyWith(right)),
    });
    const right = [...waiting].find((input) => !isCross(joinedTo(input))) ?? [...waiting][0];
    const next = joinedTo(right);
    for (const conjunct of readyWith(right)) unplaced.delete(conjunct);
    waiting.delete(right);
    if (isCross(next)) after++;
    reordered = next;
  }
  return after < before ? [{ inputs, conjuncts, reordered, avoided: before - after }] : [];
});

/** Inner joins commute and associate. The planner knows no row counts, so it only avoids products. */
export const reorderJoins: Rule<Match> = {
  id: 'reorder-joins',
  title: 'Order joins',
  summary:
    'Orders inner joins so that each table meets one that a condition links it to, which avoids cross products.',
  matches: reorderingAt,
  guards: [cannotFail(({ inputs, conjuncts }) => [...inputs, ...conjuncts])],
  rewrite: ({ reordered }) => reordered,
  account: ({ avoided }) => ({
    explanation: say`Each input is now joined as soon as a condition links it to the others, which avoids ${counted(avoided, 'cross product')}.`,
    withheld: say`The joins were not reordered`,
  }),
};
