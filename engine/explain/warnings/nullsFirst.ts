/** `ORDER BY paid_on DESC LIMIT 1` gives a row with no date, since DESC puts NULLs first. */
import { insertAt } from '../../base/edits.ts';
import { usesOf } from '../../facts/usage.ts';
import { ref } from '../../plan/build.ts';
import { columnsIn, emits } from '../../plan/columns.ts';
import { sameExpr } from '../../plan/equality.ts';
import type { Column, Expr } from '../../plan/expression.ts';
import { opposite } from '../../plan/joins.ts';
import type { PlanNode, Sort, SortKey, Window, WindowCall } from '../../plan/node.ts';
import { inputsOf } from '../../plan/traverse.ts';
import type { OrderItem, WindowSpec } from '../../sql/syntax.ts';
import type { Cause, Context, Finding, NodeCheck, Repair } from './check.ts';
import { livePaddingsIn } from './padding.ts';
import type { QueryText } from './queryText.ts';
import { testedBelow } from './sites.ts';
import { whyColumnNull, whyNull } from './whyNull.ts';
import { isWitness } from './witness.ts';

const RANKINGS = ['row_number', 'rank', 'dense_rank'];

function repairsOf({ expression, span }: OrderItem, text: QueryText): Repair[] {
  if (!text.lacks?.has('nulls last')) {
    return [{ title: 'Add NULLS LAST', edits: [insertAt(span.end, text.sql` NULLS LAST`)] }];
  }
  // A position would become a constant.
  if (expression.kind === 'number') return [];
  const test = text.sql`${text.operand(expression)} IS NULL, `;
  return [{ title: 'Sort NULLs last', edits: [insertAt(span.start, test)] }];
}

function finding(
  { nullsFirst }: SortKey,
  item: OrderItem | undefined,
  cause: Cause | undefined,
  text: QueryText,
): Finding[] {
  if (!cause || !item || item.nulls || !nullsFirst) return [];
  const [order, extreme] = item.descending ? ['DESC', 'greatest'] : ['Ascending order', 'least'];
  return [
    {
      code: 'null-sorts-first',
      span: item.span,
      cause,
      effect: `${order} puts NULLs first, so the top row is one with no value rather than the ${extreme}.`,
      repairs: repairsOf(item, text),
    },
  ];
}

/** The column, and those beneath the node that it is a copy of. */
function withOrigins(column: Column, node: PlanNode): Column[] {
  const expr = node.kind === 'project' && node.outputs.find((each) => each.column === column)?.expr;
  const origin = expr && expr.kind === 'column' ? expr.column : column;
  const input = inputsOf(node).find((each) => emits(each, origin));
  return [column, ...(input ? withOrigins(origin, input) : [])];
}

/** Within one customer's rows, a padded row has no matched row to push aside. */
function competesOnlyWithPadding(
  key: Expr,
  groups: readonly Expr[],
  input: PlanNode,
  context: Context,
): boolean {
  const grouped = groups.flatMap((each) =>
    each.kind === 'column' ? withOrigins(each.column, input) : [],
  );
  return livePaddingsIn(input).some((padding) => {
    const { join, side } = padding;
    const deciding = columnsIn(join.on).filter((column) => emits(join[opposite(side)], column));
    const isPadded = key.kind === 'column' && isWitness(key.column, padding, context);
    return isPadded && deciding.length > 0 && deciding.every((column) => grouped.includes(column));
  });
}

/** Later keys only break ties, so the first that varies within a group is the one that matters. */
function decidingKey(
  keys: Sort['keys'],
  groups: readonly Expr[],
  input: PlanNode,
  context: Context,
): number | undefined {
  const position = keys.findIndex(({ expr }) => !groups.some((each) => sameExpr(each, expr)));
  const isHarmless =
    position < 0 || competesOnlyWithPadding(keys[position].expr, groups, input, context);
  return isHarmless ? undefined : position;
}

/** The sort whose order the node's rows are in. */
function sortBehind(node: PlanNode): Sort | undefined {
  if (node.kind === 'project' || node.kind === 'distinct') return sortBehind(node.input);
  return node.kind === 'sort' ? node : undefined;
}

function inSort(rows: PlanNode, groups: readonly Expr[], context: Context): Finding[] {
  const sort = sortBehind(rows);
  const position = sort && decidingKey(sort.keys, groups, sort.input, context);
  if (!sort || position === undefined) return [];
  const { expr } = sort.keys[position];
  const cause =
    expr.kind === 'column' ? whyColumnNull(sort.input, expr.column, context) : undefined;
  return finding(
    sort.keys[position],
    context.text.orderAt(sort.span)?.at(position),
    cause,
    context.text,
  );
}

function picksTopRows({ fn, column, ignoreNulls }: WindowCall, { plan }: Context): boolean {
  if (fn.name === 'first_value') return !ignoreNulls;
  return (
    RANKINGS.includes(fn.name) &&
    usesOf(column, plan).some(({ within }) => {
      const test = within?.parent?.kind;
      return test === 'compare' || test === 'inList';
    })
  );
}

function writtenOrder({ span }: WindowCall, text: QueryText): readonly OrderItem[] {
  const call = text.find(span, 'call');
  const named = (call && text.enclosing(call, 'select')?.windows) ?? [];
  const orderOf = (spec: WindowSpec | undefined): readonly OrderItem[] => {
    if (!spec?.base || spec.orderBy.length > 0) return spec?.orderBy ?? [];
    return orderOf(named.find(({ name }) => name.text === spec.base?.text)?.spec);
  };
  return orderOf(call?.over);
}

function inWindow(node: Window, context: Context): Finding[] {
  const position = decidingKey(node.orderBy, node.partitionBy, node.input, context);
  if (position === undefined) return [];
  const site = { node, tested: () => testedBelow(node) };
  const cause = whyNull(node.orderBy[position].expr, site, context);
  return node.calls
    .filter((call) => picksTopRows(call, context))
    .flatMap((call) =>
      finding(
        node.orderBy[position],
        writtenOrder(call, context.text).at(position),
        cause,
        context.text,
      ),
    );
}

export const nullsFirst: NodeCheck = (node, context) => {
  if (node.kind === 'limit') return node.count ? inSort(node.input, [], context) : [];
  if (node.kind === 'window') return inWindow(node, context);
  const isDistinctOn = node.kind === 'distinct' && node.input.kind === 'sort';
  if (!isDistinctOn) return [];
  const groups = node.keys.map((column) => ref(column));
  return inSort(node.input, groups, context);
};
