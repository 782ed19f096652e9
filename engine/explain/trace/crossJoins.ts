/** Reads `FROM a, b WHERE a.k = b.k` as the join that it stands for. */
import type { Data } from '../../catalog/schema.ts';
import { placedInJoins } from '../../execute/placement.ts';
import { canFail } from '../../facts/failure.ts';
import { isEquality, isLiteral } from '../../plan/expression.ts';
import type { Filter, Join, PlanNode } from '../../plan/node.ts';
import { inputsOf, mapInputs } from '../../plan/traverse.ts';

const MOST_PAIRS = 200_000;

const isCrossJoin = ({ type, on }: Join): boolean => type === 'inner' && isLiteral(on, true);

function roughRows(node: PlanNode, data: Data): number {
  if (node.kind === 'scan') return data.get(node.table.name)?.rowCount ?? 0;
  const sizes = inputsOf(node).map((input) => roughRows(input, data));
  return node.kind === 'join' && isLiteral(node.on, true)
    ? sizes[0] * sizes[1]
    : Math.max(1, ...sizes);
}

function narrowed(filter: Filter, isChosen: Parameters<typeof placedInJoins>[1]): PlanNode {
  const { input } = placedInJoins(filter, (each, route) => !canFail(each) && isChosen(each, route));
  return mapInputs(filter, () => input);
}

/** The same plan, but a cross join also tests the equalities of the filter over it. */
export function withJoinKeys(node: PlanNode): PlanNode {
  const mapped = mapInputs(node, withJoinKeys);
  if (mapped.kind !== 'filter') return mapped;
  return narrowed(mapped, (each, route) => isEquality(each) && route.every(isCrossJoin));
}

/** Big tables have too many pairs to watch. The same plan, but a big cross join also tests the conditions of the filter over it. */
export function withoutBigCrossJoins(node: PlanNode, data: Data, mostPairs = MOST_PAIRS): PlanNode {
  const mapped = mapInputs(node, (input) => withoutBigCrossJoins(input, data, mostPairs));
  if (mapped.kind !== 'filter' || roughRows(mapped.input, data) <= mostPairs) return mapped;
  return narrowed(mapped, () => true);
}
