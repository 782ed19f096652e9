/** Aggregate calls, which are collected by the query whose columns they read. */
import { locating } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { isAggregateIn } from '../dialects/resolve.ts';
import type { AggregateFunction } from '../functions/signature.ts';
import { and, isNot, ref } from '../plan/build.ts';
import { columnsIn, emits } from '../plan/columns.ts';
import { fingerprint, sameExpr } from '../plan/equality.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { collatedLike } from '../plan/expression.ts';
import { memoized } from '../plan/memo.ts';
import type { AggregateCall, SortKey } from '../plan/node.ts';
import { subqueriesIn } from '../plan/traverse.ts';
import type { Call, OrderItem } from '../sql/syntax.ts';
import { INTEGER } from '../types/index.ts';
import {
  bind,
  bindError,
  expectArguments,
  type Clause,
  type Env,
  type Level,
  type Scope,
} from './context.ts';
import { converted } from './conversions.ts';
import { aggregateFor } from './functionCalls.ts';
import { scopesOf } from './names.ts';
import { bindOpaqueAggregate, hasUnboundClause } from './opaqueCalls.ts';
import { bindCountedRow } from './rowValues.ts';
import { bindCondition, settled } from './types.ts';

const AFTER_GROUPING: readonly Clause[] = ['SELECT', 'HAVING', 'QUALIFY', 'ORDER BY'];

export function sortKey(
  { descending, nulls, span }: OrderItem,
  expr: Expr,
  { nullsSort }: Dialect,
): SortKey {
  if (nulls) return { expr, descending, nullsFirst: nulls === 'first' };
  const nullsFirst = { high: descending, low: !descending, last: false }[nullsSort];
  return { expr, descending, nullsFirst, defaultedAt: span };
}

export function bindSortKeys(items: readonly OrderItem[], env: Env): SortKey[] {
  checkLimit('columns', items.length, items.at(-1)?.span);
  return items.map((item) => sortKey(item, settled(bind(item.expression, env)), env.dialect));
}

export function sortKeysFingerprint(keys: readonly SortKey[]): string {
  return keys.map((key) => `${fingerprint(key.expr)} ${key.descending} ${key.nullsFirst}`).join();
}

export function isWindowResult(column: Column, { windows }: Level): boolean {
  return windows.some(({ calls }) => calls.some((call) => call.column === column));
}

export function isComputedBy(column: Column, level: Level | undefined): boolean {
  if (!level) return false;
  const calls = [...level.aggregates, ...level.groupings];
  return calls.some((call) => call.column === column) || isWindowResult(column, level);
}

/** The innermost query that gives the call a column, which may be an enclosing one. */
function owningLevel(call: Call, exprs: readonly Expr[], env: Env): Level {
  const columns = exprs.flatMap(columnsIn);
  const scopes = scopesOf(env);
  const owns = ({ source, level }: Scope): boolean =>
    columns.some((column) => (source && emits(source.node, column)) || isComputedBy(column, level));
  const { clause, level } = scopes.find(owns) ?? scopes[0];
  const name = `${call.name.text}(...)`;
  if (!level || !AFTER_GROUPING.includes(clause)) {
    const hint = clause === 'WHERE' ? ' To filter groups, use HAVING.' : '';
    throw bindError(`The aggregate ${name} is not allowed in ${clause}.${hint}`, call.span);
  }
  if (columns.some((column) => isComputedBy(column, level))) {
    throw bindError(`${name} cannot hold another aggregate or a window function.`, call.span);
  }
  return level;
}

/** A call that is a whole select item takes the item's alias, which spares the plan a renaming. */
export function resultName(call: Call, level: Level): string {
  const item = level.select.items.find(({ expression }) => expression.span === call.span);
  return item?.alias?.text ?? call.name.text;
}

export function bindFilter({ filter }: Call, env: Env): Expr | undefined {
  return filter && bindCondition(filter, env, 'The condition of FILTER');
}

export function resolveAggregateCall(
  call: Call,
  env: Env,
): { fn: AggregateFunction; args: Expr[] } {
  if (!isAggregateIn(env.dialect, call.name.text) || call.unrunnable || call.withinGroup) {
    return bindOpaqueAggregate(call, env);
  }
  if (!call.star) expectArguments(call, 1, Infinity);
  const row = bindCountedRow(call, env);
  const args = row ? [row] : call.args.map((arg) => bind(arg, env));
  return locating(call.span, () => {
    const types = args.map((arg) => arg.type);
    const found = aggregateFor(env.dialect, call.name.text, types);
    const opaque = found.opaque && { ...found.opaque, isAbridged: hasUnboundClause(call) };
    const fn = opaque ? { ...found, opaque } : found;
    return { fn, args: args.map((arg, i) => converted(arg, fn.params[i], env.dialect)) };
  });
}

const callFingerprint = memoized((call: Omit<AggregateCall, 'column'>): string => {
  const exprs = [...call.args, ...(call.filter ? [call.filter] : [])].map(fingerprint);
  const order = sortKeysFingerprint(call.orderBy);
  return [call.fn.name, call.distinct, call.args.length, ...exprs, order].join();
});

/** IGNORE NULLS is a filter, for the few aggregates that would keep them. */
function bindAggregateFilter(call: Call, fn: AggregateFunction, env: Env): Expr | undefined {
  const filter = bindFilter(call, env);
  if (!call.ignoreNulls || !fn.keepsNulls || fn.opaque) return filter;
  const present = isNot(settled(bind(call.args[0], env)), null, call.span);
  return filter ? and([filter, present]) : present;
}

export function bindAggregate(call: Call, env: Env): Expr {
  const { fn, args } = resolveAggregateCall(call, env);
  const orderBy = bindSortKeys(call.orderBy ?? [], env);
  const filter = bindAggregateFilter(call, fn, env);
  const distinct = call.distinct ?? false;
  const keys = orderBy.map((key) => key.expr);
  const stray = keys.find((key) => !args.some((arg) => sameExpr(arg, key)));
  if (distinct && stray && !fn.opaque) {
    throw bindError('An aggregate with DISTINCT can only be ordered by its arguments.', stray.span);
  }
  // PostgreSQL finds repeats by sorting, and queries have come to rely on that order.
  if (distinct && env.dialect.distinctSorts && fn.dependsOnOrder && orderBy.length === 0) {
    const sortable = args.filter((arg) => arg.kind !== 'literal' && subqueriesIn(arg).length === 0);
    orderBy.push(...sortable.map((expr) => ({ expr, descending: false, nullsFirst: false })));
  }
  const level = owningLevel(call, [...args, ...keys, ...(filter ? [filter] : [])], env);
  const bound = { fn, args, distinct, orderBy, filter, span: call.span };
  const twin = level.aggregates.find((other) => callFingerprint(other) === callFingerprint(bound));
  const column =
    twin?.column ?? env.binder.ids.column(resultName(call, level), collatedLike(args, fn.returns));
  if (!twin) level.aggregates.push({ ...bound, column });
  return ref(column, call.span);
}

export function bindGroupingCall(call: Call, env: Env): Expr {
  expectArguments(call, 1, 31);
  const args = call.args.map((arg) => settled(bind(arg, env)));
  const level = owningLevel(call, args, env);
  const identity = (exprs: readonly Expr[]): string => exprs.map(fingerprint).join();
  const twin = level.groupings.find((other) => identity(other.args) === identity(args));
  const column = twin?.column ?? env.binder.ids.column(resultName(call, level), INTEGER);
  if (!twin) level.groupings.push({ column, args, span: call.span });
  return ref(column, call.span);
}
