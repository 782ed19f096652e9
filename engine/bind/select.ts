/** One SELECT, in the order in which SQL evaluates its clauses. */
import { sameExpr } from '../plan/equality.ts';
import type { Expr } from '../plan/expression.ts';
import type { Ids } from '../plan/ids.ts';
import type { PlanNode, Window } from '../plan/node.ts';
import { printExpression } from '../plan/printExpression.ts';
import { mapExpressions } from '../plan/traverse.ts';
import type { Expression, OrderItem, Select } from '../sql/syntax.ts';
import type { Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import { aliasesBeforeColumns } from './aliases.ts';
import {
  bind,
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
import { spelledOut } from './ordering.ts';
import { bindPlusJoins } from './plusJoins.ts';
import { withSeries, requireSorted } from './selectedSeries.ts';
import { bindSelectList, pointedItem, repeatedSubquery } from './selectList.ts';
import { checkDistinctOrder, spanOfList, withOutput } from './selectOutput.ts';
import { bindCondition, settled } from './types.ts';
import { checkNamedWindows } from './windows.ts';

export function filtered(
  input: PlanNode,
  condition: Expr | undefined,
  ids: Ids,
  span?: Span,
): PlanNode {
  return condition ? { kind: 'filter', id: ids.node(), span, input, condition } : input;
}

/** The position in `items` of an ORDER BY or DISTINCT ON expression, added if it is not there. */
function sortedItem(expression: Expression, items: Named[], visible: number, env: Env): number {
  const pointed =
    pointedItem(expression, items.slice(0, visible), 'ORDER BY', env) ??
    repeatedSubquery(expression, items);
  if (pointed !== undefined) return pointed;
  const expr = settled(bind(expression, env));
  const known = items.findIndex((item) => sameExpr(item.expr, expr));
  if (known >= 0) return known;
  checkLimit('columns', items.length + 1, expression.span);
  const name = expr.kind === 'column' ? expr.column.name : printExpression(expr);
  return items.push({ name, expr, syntax: expression }) - 1;
}

export function bindSelect(select: Select, writtenOrder: readonly OrderItem[], env: Env): Bound {
  const { ids } = env.binder;
  const { dialect } = env;
  const { source, where } =
    select.hasJoinMarks && select.from && select.where
      ? bindPlusJoins(select.from, select.where, env)
      : { source: select.from && bindFrom(select.from, env), where: select.where };
  const level: Level = { select, aggregates: [], groupings: [], windows: [], series: [] };
  const inClause = (clause: Clause): Env =>
    within(env, {
      source,
      clause,
      level,
      aliases: select.items,
      aliasesFirst: select.aliasesFirst && clause !== 'SELECT' && clause !== 'WHERE',
      preferredAliases:
        clause === 'HAVING' && dialect.havingPrefers === 'alias'
          ? aliasesBeforeColumns(select)
          : [],
    });
  const conditionOf = (syntax: Expression | undefined, clause: Clause): Expr | undefined =>
    syntax && bindCondition(syntax, inClause(clause), `The ${clause} condition`);

  const from = source?.node ?? { kind: 'values', id: ids.node(), columns: [], rows: [[]] };
  let node = filtered(from, conditionOf(where, 'WHERE'), ids, where?.span);

  const isDistinct = select.distinct || select.distinctOn !== undefined;
  // A bare literal keeps its open type only where a set operation or INSERT can still settle it.
  const settles = isDistinct || writtenOrder.length > 0;
  const items = bindSelectList(select.items, inClause('SELECT')).map((item) =>
    settles ? { ...item, expr: settled(item.expr) } : item,
  );
  if (select.windows.length > 0) checkNamedWindows(select, inClause('SELECT'));
  const visible = items.length;
  const orderBy = spelledOut(writtenOrder, visible);
  const grouping = select.groupBy && bindGroupBy(select.groupBy, items, inClause('GROUP BY'));
  const having = conditionOf(select.having, 'HAVING');
  const qualify = conditionOf(select.qualify, 'QUALIFY');
  const positionOf = (expression: Expression): number =>
    sortedItem(expression, items, visible, inClause('ORDER BY'));
  const order = orderBy.map((item) => positionOf(item.expression));
  const distinct = select.distinctOn?.map(positionOf) ?? items.slice(0, visible).map((_, i) => i);
  const output = { select, visible, orderBy, order, distinct: isDistinct ? distinct : undefined };
  if (!dialect.ordersBeyondDistinct) checkDistinctOrder(output);
  if (select.distinctOn && order.length > 0) {
    requireSorted(
      level.series,
      [...order, ...distinct].map((position) => items[position].expr),
    );
  }

  const havingGroups = having && dialect.loneHaving === 'one group';
  const isGrouped =
    grouping || havingGroups || level.aggregates.length + level.groupings.length > 0;
  const groups = isGrouped
    ? new Groups(node, grouping ?? { keys: [], sets: [[]] }, level, env)
    : undefined;
  const restate = (expr: Expr): Expr => groups?.restate(expr) ?? expr;
  const restated = items.map((item) => ({ ...item, expr: groups?.restateItem(item) ?? item.expr }));
  const groupCondition =
    having && (groups && env.scope ? groups.restateInnerHaving(having) : restate(having));
  const windowCondition = qualify && restate(qualify);
  const windows = level.windows.map((window) => {
    const unattached: Window = { ...window, kind: 'window', id: ids.node(), input: node };
    return groups?.restateWindow(unattached) ?? unattached;
  });
  const series = level.series.map((each) => mapExpressions(each, restate));

  if (groups) node = groups.node(select.groupBy?.span ?? spanOfList(select));
  node = filtered(node, groupCondition, ids, select.having?.span);
  for (const window of windows) node = { ...window, input: node };
  node = filtered(node, windowCondition, ids, select.qualify?.span);
  node = withSeries(node, series, ids);

  return withOutput(node, restated, output, env);
}
