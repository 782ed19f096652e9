/** One SELECT, in the order in which SQL evaluates its clauses. */
import { ref } from '../plan/build.ts';
import { emits } from '../plan/columns.ts';
import { sameExpr } from '../plan/equality.ts';
import type { Column, Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { Assignment, PlanNode, Window } from '../plan/node.ts';
import { printExpression } from '../plan/printExpression.ts';
import { mapExpressions } from '../plan/traverse.ts';
import type { Expression, OrderItem, Select } from '../sql/syntax.ts';
import type { Span } from '../values/error.ts';
import { checkLimit } from '../values/limits.ts';
import { spanOver } from '../values/spans.ts';
import {
  bind,
  bindError,
  within,
  type Bound,
  type Clause,
  type Env,
  type Level,
  type Named,
} from './context.ts';
import { bindFrom } from './from.ts';
import { Groups } from './grouping.ts';
import { bindGroupBy } from './groupingSets.ts';
import { sorted, spelledOut } from './ordering.ts';
import { withSeries } from './selectedSeries.ts';
import { bindSelectList, pointedItem, repeatedSubquery } from './selectList.ts';
import { bindCondition, settled } from './types.ts';
import { checkNamedWindows } from './windows.ts';

function filtered(input: PlanNode, condition: Expr | undefined, ids: Ids, span?: Span): PlanNode {
  return condition ? { kind: 'filter', id: ids.node(), span, input, condition } : input;
}

/** The position in `items` of an ORDER BY or DISTINCT ON expression, added if it is not there. */
function sortedItem(expression: Expression, items: Named[], visible: number, env: Env): number {
  const pointed =
    pointedItem(expression, items.slice(0, visible), 'ORDER BY') ??
    repeatedSubquery(expression, items);
  if (pointed !== undefined) return pointed;
  const expr = settled(bind(expression, env));
  const known = items.findIndex((item) => sameExpr(item.expr, expr));
  if (known >= 0) return known;
  checkLimit('columns', items.length + 1, expression.span);
  const name = expr.kind === 'column' ? expr.column.name : printExpression(expr);
  return items.push({ name, expr, syntax: expression }) - 1;
}

function assignments(items: readonly Named[], input: PlanNode, ids: Ids): Assignment[] {
  return items.map(({ name, expr }) => {
    const passes = expr.kind === 'column' && expr.column.name === name && emits(input, expr.column);
    return { column: passes ? expr.column : ids.column(name, expr.type), expr };
  });
}

function checkDistinctOrder(
  select: Select,
  orderBy: readonly OrderItem[],
  order: readonly number[],
  distinct: readonly number[],
): void {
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

export function bindSelect(select: Select, writtenOrder: readonly OrderItem[], env: Env): Bound {
  const { ids } = env.binder;
  const source = select.from && bindFrom(select.from, env);
  const level: Level = { select, aggregates: [], groupings: [], windows: [], series: [] };
  const inClause = (clause: Clause): Env =>
    within(env, { source, clause, level, aliases: clause === 'SELECT' ? undefined : select.items });
  const conditionOf = (syntax: Expression | undefined, clause: Clause): Expr | undefined =>
    syntax && bindCondition(syntax, inClause(clause), `The ${clause} condition`);

  const from = source?.node ?? { kind: 'values', id: ids.node(), columns: [], rows: [[]] };
  let node = filtered(from, conditionOf(select.where, 'WHERE'), ids, select.where?.span);

  const isDistinct = select.distinct || select.distinctOn !== undefined;
  // A bare literal keeps its open type only where a set operation or INSERT can still settle it.
  const settles = isDistinct || writtenOrder.length > 0;
  const items = bindSelectList(select.items, inClause('SELECT')).map((item) =>
    settles ? { ...item, expr: settled(item.expr) } : item,
  );
  checkNamedWindows(select, inClause('SELECT'));
  const visible = items.length;
  const orderBy = spelledOut(writtenOrder, visible);
  const grouping = select.groupBy && bindGroupBy(select.groupBy, items, inClause('GROUP BY'));
  const having = conditionOf(select.having, 'HAVING');
  const qualify = conditionOf(select.qualify, 'QUALIFY');
  const positionOf = (expression: Expression): number =>
    sortedItem(expression, items, visible, inClause('ORDER BY'));
  const order = orderBy.map((item) => positionOf(item.expression));
  const distinct = select.distinctOn?.map(positionOf) ?? items.slice(0, visible).map((_, i) => i);
  if (isDistinct) checkDistinctOrder(select, orderBy, order, distinct);

  const isGrouped = grouping || having || level.aggregates.length + level.groupings.length > 0;
  const groups = isGrouped
    ? new Groups(node, grouping ?? { keys: [], sets: [[]] }, level, ids)
    : undefined;
  const restate = (expr: Expr): Expr => groups?.restate(expr) ?? expr;
  const restated = items.map((item) => ({ ...item, expr: groups?.restateItem(item) ?? item.expr }));
  const [groupCondition, windowCondition] = [having, qualify].map((expr) => expr && restate(expr));
  const windows = level.windows.map((window) => {
    const unattached: Window = { ...window, kind: 'window', id: ids.node(), input: node };
    return mapExpressions(unattached, restate) as Window;
  });
  const series = level.series.map((each) => mapExpressions(each, restate));

  const listSpan = spanOver(select.items) ?? select.span;
  if (groups) node = groups.node(select.groupBy?.span ?? listSpan);
  node = filtered(node, groupCondition, ids, select.having?.span);
  for (const window of windows) node = { ...window, input: node };
  node = filtered(node, windowCondition, ids, select.qualify?.span);
  node = withSeries(node, series, ids);

  const assigned = assignments(restated, node, ids);
  const outputs = [...new Map(assigned.map((item) => [item.column, item])).values()];
  const columnsAt = (positions: readonly number[]): Column[] =>
    positions.map((i) => assigned[i].column);
  const deduplicated = (input: PlanNode): PlanNode => {
    const keys = [...new Set(columnsAt(distinct))];
    return { kind: 'distinct', id: ids.node(), span: listSpan, input, keys };
  };
  node = { kind: 'project', id: ids.node(), span: listSpan, input: node, outputs };
  if (isDistinct && !select.distinctOn) node = deduplicated(node);
  const orderedBy = columnsAt(order);
  node = sorted(
    node,
    orderBy,
    orderedBy.map((column) => ref(column)),
    ids,
  );
  if (select.distinctOn) node = deduplicated(node);
  return { root: node, columns: assigned.slice(0, visible).map((item) => item.column), orderedBy };
}
