/** `FROM a, b WHERE a.k = b.k` on big tables has too many pairs to watch one by one. */
import type { Data } from '../../catalog/schema.ts';
import { canFail } from '../../facts/failure.ts';
import { and, conjunctsOf } from '../../plan/build.ts';
import { reads } from '../../plan/columns.ts';
import { isLiteral, type Expr } from '../../plan/expression.ts';
import type { PlanNode } from '../../plan/node.ts';
import { inputsOf, mapInputs } from '../../plan/traverse.ts';

const MOST_PAIRS = 200_000;

function roughRows(node: PlanNode, data: Data): number {
  if (node.kind === 'scan') return data.get(node.table.name)?.rowCount ?? 0;
  const sizes = inputsOf(node).map((input) => roughRows(input, data));
  return node.kind === 'join' && isLiteral(node.on, true)
    ? sizes[0] * sizes[1]
    : Math.max(1, ...sizes);
}

/** Adds the conjunct to the inner join that brings its columns together, if there is one. */
function joinedOn(node: PlanNode, conjunct: Expr): PlanNode {
  if (node.kind !== 'join' || node.type === 'right' || node.type === 'full') return node;
  const [left, right] = [node.left, node.right].map((side) => reads(conjunct, side));
  if (right && node.type !== 'inner') return node;
  if (left && right) return { ...node, on: and([...conjunctsOf(node.on), conjunct]) };
  return mapInputs(node, (side) => (reads(conjunct, side) ? joinedOn(side, conjunct) : side));
}

/** The same plan, but a big cross join also tests the conditions of the filter over it. */
export function withoutBigCrossJoins(node: PlanNode, data: Data, mostPairs = MOST_PAIRS): PlanNode {
  const mapped = mapInputs(node, (input) => withoutBigCrossJoins(input, data, mostPairs));
  if (mapped.kind !== 'filter' || roughRows(mapped.input, data) <= mostPairs) return mapped;
  const input = conjunctsOf(mapped.condition)
    .filter((conjunct) => !canFail(conjunct))
    .reduce(joinedOn, mapped.input);
  return input === mapped.input ? mapped : { ...mapped, input };
}
