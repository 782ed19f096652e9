/** INTERSECT and EXCEPT as a semi or anti join under a DISTINCT. */
import { and, compare, ref } from '../../../plan/build.ts';
import type { CompareOperator, Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { Join, PlanNode, SetOperation } from '../../../plan/node.ts';

/** With ALL they count duplicates, which a join cannot. */
export function joinableAt(node: PlanNode): SetOperation[] {
  return node.kind === 'setOperation' && node.operator !== 'union' && !node.all ? [node] : [];
}

export function joinTypeOf({ operator }: SetOperation): 'semi' | 'anti' {
  return operator === 'intersect' ? 'semi' : 'anti';
}

/** As in "INTERSECT → semi join". */
export function joinTitleOf(node: SetOperation, adjective = ''): string {
  return `${node.operator.toUpperCase()} → ${adjective}${joinTypeOf(node)} join`;
}

export function matchingOf(node: SetOperation, operator: CompareOperator): Expr {
  const [left, right] = node.inputs;
  return and(
    left.columns.map((column, i) => compare(operator, ref(column), ref(right.columns[i]))),
  );
}

/** The set operation's columns, computed from `input`, without duplicates. */
export function distinctRows(
  { columns, span }: SetOperation,
  values: readonly Expr[],
  input: PlanNode,
  ids: Ids,
): PlanNode {
  const outputs = columns.map((column, i) => ({ column, expr: values[i] }));
  const project: PlanNode = { kind: 'project', id: ids.node(), span, input, outputs };
  return { kind: 'distinct', id: ids.node(), span, input: project, keys: columns };
}

export function asJoin(node: SetOperation, operator: CompareOperator, ids: Ids): PlanNode {
  const [left, right] = node.inputs;
  const join: Join = {
    kind: 'join',
    id: node.id,
    span: node.span,
    type: joinTypeOf(node),
    left: left.root,
    right: right.root,
    on: matchingOf(node, operator),
  };
  const values = left.columns.map((column) => ref(column));
  return distinctRows(node, values, join, ids);
}
