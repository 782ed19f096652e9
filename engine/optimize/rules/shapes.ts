/** Small constructors and tests that rules share. */
import type { Span } from '../../base/error.ts';
import { and, conjunctsOf, literal, passThrough } from '../../plan/build.ts';
import { columnsIn, emits, outputsOf, readsOf, type Substitution } from '../../plan/columns.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import type { Ids } from '../../plan/ids.ts';
import type { Side } from '../../plan/joins.ts';
import type { Assignment, Filter, Join, Plan, PlanNode } from '../../plan/node.ts';
import { isVolatile } from '../../plan/opaqueParts.ts';
import { nodesOf, partsOf, sizeOf, subqueriesIn, subqueriesOf } from '../../plan/traverse.ts';

/** Copying bigger expressions into their uses could double the plan at every step. */
const LARGEST_COPY = 24;
/** An expression that reads a column twice would otherwise double at each projection. */
const LARGEST_GROWTH = 200;

export function newFilter(input: PlanNode, conjuncts: readonly Expr[], ids: Ids): PlanNode {
  if (conjuncts.length === 0) return input;
  if (input.kind === 'filter') {
    return withConjuncts(input, [...conjunctsOf(input.condition), ...conjuncts]);
  }
  return {
    kind: 'filter',
    id: ids.node(),
    span: conjuncts[0].span,
    input,
    condition: and(conjuncts),
  };
}

/** The filter with other conjuncts, or only its input when there are none. */
export function withConjuncts(
  filter: Filter,
  conjuncts: readonly Expr[],
  input = filter.input,
): PlanNode {
  return conjuncts.length === 0 ? input : { ...filter, input, condition: and(conjuncts) };
}

export function without(condition: Expr, removed: readonly Expr[]): Expr[] {
  return conjunctsOf(condition).filter((conjunct) => !removed.includes(conjunct));
}

export function newJoin(
  type: Join['type'],
  left: PlanNode,
  right: PlanNode,
  on: Expr,
  span: Span | undefined,
  ids: Ids,
): Join {
  return { kind: 'join', id: ids.node(), span, type, left, right, on };
}

/** The columns of `kept`, and then those that `computed` assigns. */
export function extended(
  input: PlanNode,
  kept: PlanNode,
  computed: readonly Assignment[],
  span: Span | undefined,
  ids: Ids,
): PlanNode {
  const outputs = [...outputsOf(kept).map(passThrough), ...computed];
  return { kind: 'project', id: ids.node(), span, input, outputs };
}

export function readsOnly(expr: Expr, node: PlanNode, among: PlanNode): boolean {
  return columnsIn(expr).every((column) => emits(node, column) || !emits(among, column));
}

/** Whether the definitions that `exprs` use may be copied into them. A subquery or chance never may. */
export function canInline(exprs: readonly Expr[], definitions: Substitution): boolean {
  const isCopyable = (column: Column): boolean => {
    const definition = definitions.get(column);
    if (!definition) return true;
    const isSingle = subqueriesIn(definition).length > 0 || isVolatile(definition);
    return !isSingle && sizeOf(definition) <= LARGEST_COPY;
  };
  const growthOf = (expr: Expr): number =>
    partsOf(expr)
      .flatMap((part) => (part.kind === 'column' ? (definitions.get(part.column) ?? []) : []))
      .reduce((sum, definition) => sum + sizeOf(definition) - 1, 0);
  return exprs.every(
    (expr) => columnsIn(expr).every(isCopyable) && growthOf(expr) <= LARGEST_GROWTH,
  );
}

/** Whether the result, or any node but `except`, reads one of the columns. */
export function isReadElsewhere(
  columns: readonly Column[],
  plan: Plan,
  except: readonly PlanNode[],
): boolean {
  const read = nodesOf(plan.root)
    .filter((node) => !except.includes(node))
    .flatMap((node) => [
      ...readsOf(node),
      ...subqueriesOf(node).flatMap(({ query }) => query.columns),
    ]);
  const all = new Set([...read, ...plan.columns, ...plan.orderedBy]);
  return columns.some((column) => all.has(column));
}

/** The rows of `kept`, with NULL for every column of `absent`. */
export function paddedWithNulls(kept: PlanNode, absent: PlanNode, ids: Ids): PlanNode {
  const nulls = outputsOf(absent).map((column) => ({ column, expr: literal(null, column.type) }));
  return extended(kept, kept, nulls, absent.span, ids);
}

/** Whether anything but the join's own condition reads that side's columns. */
export function isSideRead(join: Join, side: Side, plan: Plan): boolean {
  return isReadElsewhere(outputsOf(join[side]), plan, [join, ...nodesOf(join[side])]);
}
