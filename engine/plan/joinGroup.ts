/** Inner joins commute and associate, so a tree of them is just its inputs and its conjuncts. */
import { conjunctsOf } from './build.ts';
import { dependsOn } from './columns.ts';
import type { Expr } from './expression.ts';
import type { Filter, Join, PlanNode } from './node.ts';

/** Each list is in the written order, lowest first. */
export interface JoinGroup {
  readonly joins: readonly Join[];
  readonly inputs: readonly PlanNode[];
  readonly conjuncts: readonly Expr[];
}

export function isPlainInnerJoin(node: PlanNode): node is Join & { readonly type: 'inner' } {
  return node.kind === 'join' && node.type === 'inner' && !dependsOn(node.right, node.left);
}

/** The inner joins from `node` down, and the filters among them that it `absorbs`. */
export function joinGroupOf(
  node: PlanNode,
  absorbs: (filter: Filter) => boolean = () => true,
): JoinGroup {
  if (node.kind === 'filter' && absorbs(node)) {
    const below = joinGroupOf(node.input, absorbs);
    return { ...below, conjuncts: [...below.conjuncts, ...conjunctsOf(node.condition)] };
  }
  if (!isPlainInnerJoin(node)) return { joins: [], inputs: [node], conjuncts: [] };
  const [left, right] = [node.left, node.right].map((side) => joinGroupOf(side, absorbs));
  return {
    joins: [...left.joins, ...right.joins, node],
    inputs: [...left.inputs, ...right.inputs],
    conjuncts: [...left.conjuncts, ...right.conjuncts, ...conjunctsOf(node.on)],
  };
}
