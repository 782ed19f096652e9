/** Which columns a node emits, reads, and takes from an enclosing query. */
import { isSubquery, type Column, type Expr } from './expression.ts';
import { emitsSide, SIDES } from './joins.ts';
import { memoized } from './memo.ts';
import type { Assignment, PlanNode, Scan } from './node.ts';
import {
  expressionsOf,
  inputsOf,
  mapExpressions,
  mapInputs,
  mapSubqueries,
  partsOf,
  replaceParts,
} from './traverse.ts';

const columnOf = (item: { readonly column: Column }): Column => item.column;

export const outputsOf: (node: PlanNode) => readonly Column[] = memoized((node) => {
  switch (node.kind) {
    case 'scan':
    case 'values':
    case 'tableFunction':
    case 'setOperation':
    case 'recursive':
    case 'workTable':
      return node.columns;
    case 'series':
      return [node.column];
    case 'project':
      return node.outputs.map(columnOf);
    case 'join':
      return SIDES.flatMap((side) => (emitsSide(node, side) ? outputsOf(node[side]) : []));
    case 'markJoin':
      return [...outputsOf(node.left), node.mark];
    case 'aggregate':
      return [...node.keys, ...node.calls, ...node.groupings].map(columnOf);
    case 'window':
      return [...outputsOf(node.input), ...node.calls.map(columnOf)];
    case 'filter':
    case 'distinct':
    case 'sort':
    case 'limit':
      return outputsOf(node.input);
  }
});

const outputSetOf = memoized((node: PlanNode) => new Set(outputsOf(node)));

export function emits(node: PlanNode, column: Column): boolean {
  return outputSetOf(node).has(column);
}

/** The columns that an expression reads, also from within its subqueries. */
export const columnsIn: (expr: Expr) => readonly Column[] = memoized((expr) => {
  const columns = partsOf(expr).flatMap((part) => {
    if (part.kind === 'column') return [part.column];
    return isSubquery(part) ? outerColumnsOf(part.query.root) : [];
  });
  return [...new Set(columns)];
});

export function reads(expr: Expr, node: PlanNode): boolean {
  return columnsIn(expr).some((column) => emits(node, column));
}

export function readsOnlyFrom(expr: Expr, node: PlanNode): boolean {
  return columnsIn(expr).every((column) => emits(node, column));
}

/** Where one of a scan's columns is in its table. */
export function positionIn(scan: Scan, column: Column): number {
  return scan.positions[scan.columns.indexOf(column)];
}

/** The columns that a node names outside any expression. */
export function listedColumnsOf(node: PlanNode): readonly Column[] {
  if (node.kind === 'distinct') return node.keys;
  if (node.kind === 'limit') return node.ties ?? [];
  if (node.kind === 'setOperation') return node.inputs.flatMap((input) => input.columns);
  if (node.kind === 'recursive') return [...node.anchor.columns, ...node.term.columns];
  return node.kind === 'workTable' ? [node.iteration] : [];
}

/** The columns that the node itself reads, its inputs aside. */
export const readsOf = memoized((node: PlanNode): readonly Column[] => [
  ...new Set([...expressionsOf(node).flatMap(columnsIn), ...listedColumnsOf(node)]),
]);

/** The columns that a plan reads and does not make: none, unless it is correlated. */
export const outerColumnsOf: (node: PlanNode) => readonly Column[] = memoized((node) => {
  const inputs = inputsOf(node);
  const read = new Set([...readsOf(node), ...inputs.flatMap(outerColumnsOf)]);
  if (node.kind === 'recursive') read.delete(node.iteration);
  return [...read].filter((column) => !inputs.some((input) => emits(input, column)));
});

/** Whether `inner` must be run again for each row of `outer`. */
export function dependsOn(inner: PlanNode, outer: PlanNode): boolean {
  return outerColumnsOf(inner).some((column) => emits(outer, column));
}

export type Substitution = ReadonlyMap<Column, Expr>;

export function definitionsOf(assignments: readonly Assignment[]): Substitution {
  return new Map(assignments.map(({ column, expr }) => [column, expr]));
}

/** Puts expressions in the place of columns, also where a subquery reads them. */
export function substitute(expr: Expr, substitution: Substitution): Expr {
  const inside = mapSubqueries(expr, (root) => substituteOuter(root, substitution));
  return replaceParts(inside, (part) => {
    const replacement = part.kind === 'column' ? substitution.get(part.column) : undefined;
    return replacement && { ...replacement, span: part.span ?? replacement.span };
  });
}

/** As `substitute`, for the columns that a plan takes from an enclosing query. */
export function substituteOuter(node: PlanNode, substitution: Substitution): PlanNode {
  if (!outerColumnsOf(node).some((column) => substitution.has(column))) return node;
  const mapped = mapInputs(node, (input) => substituteOuter(input, substitution));
  return mapExpressions(mapped, (expr) => substitute(expr, substitution));
}
