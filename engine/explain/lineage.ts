/** Which columns a node makes each of its own from, and which it tests. */
import { passesThrough } from '../plan/build.ts';
import { columnsIn, readsOf } from '../plan/columns.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Assignment, PlanNode, Relation } from '../plan/node.ts';
import { operandsOf } from '../plan/traverse.ts';

type Lineage = readonly [made: Column, sources: readonly Column[]];

/** A subquery gives its own columns, and not those that it is correlated on. */
function sourcesOf(expr: Expr): readonly Column[] {
  if (expr.kind === 'column') return [expr.column];
  const given = expr.kind === 'scalar' || expr.kind === 'quantified' ? expr.query.columns : [];
  return [...operandsOf(expr).flatMap(sourcesOf), ...given];
}

function assigned(assignments: readonly Assignment[]): Lineage[] {
  return assignments
    .filter((each) => !passesThrough(each))
    .map(({ column, expr }) => [column, sourcesOf(expr)]);
}

function called(calls: readonly Readonly<{ column: Column; args: readonly Expr[] }>[]): Lineage[] {
  return calls.map(({ column, args }) => [column, args.flatMap(sourcesOf)]);
}

export function byPosition(columns: readonly Column[], inputs: readonly Relation[]): Lineage[] {
  return columns.map((column, i) => [column, inputs.map((input) => input.columns[i])]);
}

export function lineageOf(node: PlanNode): Lineage[] {
  switch (node.kind) {
    case 'project':
      return assigned(node.outputs);
    case 'aggregate':
      return [...assigned(node.keys), ...called(node.calls)];
    case 'window':
      return called(node.calls);
    case 'markJoin':
      return [[node.mark, columnsIn(node.comparison)]];
    case 'setOperation':
      return byPosition(node.columns, node.inputs);
    case 'recursive':
      return byPosition(node.columns, [node.anchor, node.term]);
    case 'tableFunction':
      return called(node.columns.map((column) => ({ column, args: node.args })));
    default:
      return [];
  }
}

/** Those that decide which rows come out, in what groups or in what order. */
export function testedBy(node: PlanNode): readonly Column[] {
  if (node.kind === 'project') return [];
  if (node.kind !== 'window') return readsOf(node);
  return [...node.partitionBy, ...node.orderBy.map(({ expr }) => expr)].flatMap(columnsIn);
}
