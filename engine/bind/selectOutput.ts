/** The top of a SELECT's plan: its projection, DISTINCT and ORDER BY. */
import type { Span } from '../base/error.ts';
import { spanOver } from '../base/spans.ts';
import { ref } from '../plan/build.ts';
import { emits } from '../plan/columns.ts';
import { declaredTypeOf, type Column } from '../plan/expression.ts';
import type { Assignment, PlanNode } from '../plan/node.ts';
import type { OrderItem, Select } from '../sql/syntax.ts';
import { isBareNull, markedIf } from './bareNulls.ts';
import { bindError, type Bound, type Named, type Env } from './context.ts';
import { sorted } from './ordering.ts';

/** Positions are among the items: the select list, then what only the other clauses need. */
interface Output {
  readonly select: Select;
  /** How many of the items are the select list's. */
  readonly visible: number;
  readonly orderBy: readonly OrderItem[];
  /** The position of each of `orderBy`. */
  readonly order: readonly number[];
  /** The positions that DISTINCT or DISTINCT ON compares. */
  readonly distinct?: readonly number[];
}

export function spanOfList(select: Select): Span {
  return spanOver(select.items) ?? select.span;
}

export function checkDistinctOrder({ select, orderBy, order, distinct }: Output): void {
  if (!distinct) return;
  const stray = order.findIndex((position) => !distinct.includes(position));
  if (stray < 0) return;
  if (!select.distinctOn) {
    const message = 'With SELECT DISTINCT, ORDER BY can only use what is in the select list.';
    throw bindError(message, orderBy[stray].span);
  }
  if (distinct.some((position) => !order.slice(0, stray).includes(position))) {
    throw bindError(
      'ORDER BY must start with the expressions of DISTINCT ON.',
      orderBy[stray].span,
    );
  }
}

function assignments(items: readonly Named[], input: PlanNode, env: Env): Assignment[] {
  return items.map(({ name, expr, syntax }) => {
    const passes = expr.kind === 'column' && expr.column.name === name && emits(input, expr.column);
    if (passes) return { column: expr.column, expr };
    const column = env.binder.ids.column(name, declaredTypeOf(expr));
    const isOpen = syntax?.kind === 'null' && env.dialect.selectedNulls === 'open';
    return { column: markedIf(isOpen || isBareNull(expr), column), expr };
  });
}

export function withOutput(
  input: PlanNode,
  items: readonly Named[],
  output: Output,
  env: Env,
): Bound {
  const { ids } = env.binder;
  const { select, visible, orderBy, order, distinct } = output;
  const span = spanOfList(select);
  const assigned = assignments(items, input, env);
  const outputs = [...new Map(assigned.map((item) => [item.column, item])).values()];
  const columnsAt = (positions: readonly number[]): Column[] =>
    positions.map((i) => assigned[i].column);
  const deduplicated = (node: PlanNode): PlanNode => {
    if (!distinct) return node;
    const keys = [...new Set(columnsAt(distinct))];
    return { kind: 'distinct', id: ids.node(), span, input: node, keys };
  };
  const orderedBy = columnsAt(order);
  const sortKeys = orderedBy.map((column) => ref(column));
  const projected: PlanNode = { kind: 'project', id: ids.node(), span, input, outputs };
  // DISTINCT ON keeps the first row of each kind, so it comes after the sort.
  const root = select.distinctOn
    ? deduplicated(sorted(projected, orderBy, sortKeys, env))
    : sorted(deduplicated(projected), orderBy, sortKeys, env);
  return { root, columns: assigned.slice(0, visible).map(({ column }) => column), orderedBy };
}
