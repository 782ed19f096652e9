/** ORDER BY over a finished query, and LIMIT. */
import { literal, passThrough, ref } from '../plan/build.ts';
import { emits, outputsOf } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { Assignment, PlanNode } from '../plan/node.ts';
import { printExpression } from '../plan/printExpression.ts';
import type {
  Expression,
  LimitClause,
  OrderItem,
  Query,
  QueryBody,
  SelectItem,
} from '../sql/syntax.ts';
import { findByName } from '../sql/names.ts';
import { spanOver } from '../base/spans.ts';
import { BIGINT } from '../types/index.ts';
import { sortKey } from './aggregates.ts';
import { bind, bindError, within, type Bound, type Env } from './context.ts';
import { withSettledTypes } from './reshape.ts';
import { pointedItem, wording } from './selectList.ts';
import { asCount, settled } from './types.ts';

function isPlainStar(syntax: Expression): boolean {
  return syntax.kind === 'star' && syntax.qualifier.length === 0 && syntax.except.length === 0;
}

/** ORDER BY ALL, which the parser gives as a star, is each output column's position in turn. */
export function spelledOut(orderBy: readonly OrderItem[], width: number): readonly OrderItem[] {
  const [first] = orderBy;
  if (orderBy.length !== 1 || !isPlainStar(first.expression)) return orderBy;
  return Array.from({ length: width }, (_, i) => ({
    ...first,
    expression: { kind: 'number', text: `${i + 1}`, span: first.span },
  }));
}

export function sorted(
  input: PlanNode,
  orderBy: readonly OrderItem[],
  exprs: readonly Expr[],
  { binder: { ids }, dialect }: Env,
): PlanNode {
  if (orderBy.length === 0) return input;
  const keys = orderBy.map((item, i) => sortKey(item, exprs[i], dialect));
  return { kind: 'sort', id: ids.node(), span: spanOver(orderBy), input, keys };
}

/** The select lists whose items stand at the positions of the output's columns. */
function alignedLists(body: QueryBody): (readonly SelectItem[])[] {
  if (body.kind === 'query') return alignedLists(body.body);
  if (body.kind === 'setOperation') {
    return (body.byName ? [body.left] : [body.left, body.right]).flatMap(alignedLists);
  }
  const isCounted =
    body.kind === 'select' && body.items.every(({ expression }) => expression.kind !== 'star');
  return isCounted ? [body.items] : [];
}

/** The position of the item that some SELECT has under this name, or has written in this way. */
function positionInAnySelect(sought: Expression, body: QueryBody): number | undefined {
  const name = sought.kind === 'name' && sought.parts.length === 1 ? sought.parts[0] : undefined;
  const isMeant = ({ expression, alias }: SelectItem): boolean =>
    (alias && name && findByName([{ name: alias.text }], name).length > 0) ||
    wording(expression) === wording(sought);
  return alignedLists(body)
    .map((items) => items.findIndex(isMeant))
    .find((position) => position >= 0);
}

/** For a set operation, VALUES or a query in parentheses, where only the output is in reach. */
export function bindOuterOrder(
  unsettled: Bound,
  { body, orderBy: writtenOrder }: Query,
  env: Env,
): Bound {
  const orderBy = spelledOut(writtenOrder, unsettled.columns.length);
  if (orderBy.length === 0) return unsettled;
  const { ids } = env.binder;
  const { root, columns } = withSettledTypes(unsettled, env);
  const named = columns.map((column) => ({ name: column.name, expr: ref(column) }));
  const inner = within(env, {
    source: { node: root, tables: [], columns: named },
    clause: 'ORDER BY',
  });
  const computed: Assignment[] = [];
  const orderedBy = orderBy.map(({ expression }) => {
    const looksFurther = env.dialect.setOrderNames === 'any select';
    const position =
      pointedItem(expression, named, 'ORDER BY', inner) ??
      (looksFurther ? positionInAnySelect(expression, body) : undefined);
    const expr = position === undefined ? settled(bind(expression, inner)) : named[position].expr;
    if (expr.kind === 'column' && emits(root, expr.column)) return expr.column;
    const column = ids.column(printExpression(expr), expr.type);
    computed.push({ column, expr });
    return column;
  });
  const outputs = [...outputsOf(root).map(passThrough), ...computed];
  const input: PlanNode =
    computed.length > 0 ? { kind: 'project', id: ids.node(), input: root, outputs } : root;
  const keys = orderedBy.map((column) => ref(column));
  return { root: sorted(input, orderBy, keys, env), columns, orderedBy };
}

export function bindLimit(unsettled: Bound, limit: LimitClause | undefined, env: Env): Bound {
  if (!limit || (!limit.count && !limit.offset)) return unsettled;
  const { ids } = env.binder;
  const bound = withSettledTypes(unsettled, env);
  const { span, withTies } = limit;
  if (withTies && !bound.orderedBy?.length) throw bindError('WITH TIES needs an ORDER BY.', span);
  const inner = within(env, { clause: 'LIMIT' });
  const countOf = (syntax: Expression | undefined, what: string): Expr | undefined => {
    const isNegative = syntax?.kind === 'number' && Number(syntax.text) < 0;
    if (isNegative && env.dialect.negativeLimit === 'ignored') {
      return literal(null, BIGINT, syntax.span);
    }
    return syntax && asCount(bind(syntax, inner), what);
  };
  const root: PlanNode = {
    kind: 'limit',
    id: ids.node(),
    span,
    input: bound.root,
    count: countOf(limit.count, 'LIMIT'),
    offset: countOf(limit.offset, 'OFFSET'),
    ties: withTies ? bound.orderedBy : undefined,
  };
  return { ...bound, root };
}
