/** Reads `FROM a, b WHERE a.k = b.k` as the join that it stands for. */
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

export function isEquality(conjunct: Expr): boolean {
  return conjunct.kind === 'compare' && conjunct.operator === '=';
}

/** The cross joins at the top of a FROM, each with the keys that span its two sides. */
function keyed(node: PlanNode, keys: readonly Expr[]): PlanNode {
  if (node.kind !== 'join' || node.type !== 'inner' || !isLiteral(node.on, true)) return node;
  const own = keys.filter((key) => reads(key, node.left) && reads(key, node.right));
  const within = (side: PlanNode, other: PlanNode): PlanNode =>
    keyed(
      side,
      keys.filter((key) => !reads(key, other)),
    );
  const [left, right] = [within(node.left, node.right), within(node.right, node.left)];
  const isSame = own.length === 0 && left === node.left && right === node.right;
  return isSame ? node : { ...node, left, right, on: and(own) };
}

/** The same plan, but a cross join also tests the equalities of the filter over it. */
export function withJoinKeys(node: PlanNode): PlanNode {
  const mapped = mapInputs(node, withJoinKeys);
  if (mapped.kind !== 'filter') return mapped;
  const keys = conjunctsOf(mapped.condition).filter((each) => isEquality(each) && !canFail(each));
  const input = keyed(mapped.input, keys);
  return input === mapped.input ? mapped : { ...mapped, input };
}

/** Big tables have too many pairs to watch. The same plan, but a big cross join also tests the conditions of the filter over it. */
export function withoutBigCrossJoins(node: PlanNode, data: Data, mostPairs = MOST_PAIRS): PlanNode {
  const mapped = mapInputs(node, (input) => withoutBigCrossJoins(input, data, mostPairs));
  if (mapped.kind !== 'filter' || roughRows(mapped.input, data) <= mostPairs) return mapped;
  const input = conjunctsOf(mapped.condition)
    .filter((conjunct) => !canFail(conjunct))
    .reduce(joinedOn, mapped.input);
  return input === mapped.input ? mapped : { ...mapped, input };
}
