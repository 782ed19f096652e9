/** Window calls, collected into one operator for each partitioning and order. */
import { didYouMean } from '../base/nearName.ts';
import { findWindowFunction, isRowCount } from '../functions/windows.ts';
import { coerce, ref } from '../plan/build.ts';
import { columnsIn, emits } from '../plan/columns.ts';
import { fingerprint } from '../plan/equality.ts';
import type { Column, Expr } from '../plan/expression.ts';
import { collatedLike } from '../plan/expression.ts';
import {
  USUAL_FRAME,
  type Frame,
  type FrameBound,
  type SortKey,
  type Window,
  type WindowCall,
} from '../plan/node.ts';
import type { Call, Frame as FrameSyntax, Select, WindowSpec } from '../sql/syntax.ts';
import { findCast } from '../types/casts.ts';
import { BIGINT, DOUBLE, INTEGER, INTERVAL, REAL } from '../types/index.ts';
import { isWholeNumber } from '../types/integer.ts';
import type { SqlType } from '../types/type.ts';
import {
  bindFilter,
  bindSortKeys,
  isWindowResult,
  resolveAggregateCall,
  resultName,
  sortKeysFingerprint,
} from './aggregates.ts';
import { bind, bindError, expectArguments, unsupported, type Env, type Level } from './context.ts';
import { converted } from './conversions.ts';
import { asCount, expectType, settled, sharedType } from './types.ts';

const BOUND_ORDER: readonly FrameBound['kind'][] = [
  'unbounded preceding',
  'preceding',
  'current row',
  'following',
  'unbounded following',
];

/** A window may build on one that is named before it. */
function resolveSpec(spec: WindowSpec, named: Select['windows']): WindowSpec {
  const { base, partitionBy, orderBy, frame } = spec;
  if (!base) return spec;
  const position = named.findIndex(({ name }) => name.text === base.text);
  if (position < 0) {
    const hint = didYouMean(
      base.text,
      named.map(({ name }) => name.text),
    );
    throw bindError(`There is no window "${base.text}".${hint}`, base.span);
  }
  const inherited = resolveSpec(named[position].spec, named.slice(0, position));
  const reorders = orderBy.length > 0 && inherited.orderBy.length > 0;
  if (partitionBy.length > 0 || reorders || (inherited.frame && (frame || orderBy.length > 0))) {
    throw bindError(`This would override a part of the window "${base.text}".`, spec.span);
  }
  return {
    ...inherited,
    orderBy: orderBy.length > 0 ? orderBy : inherited.orderBy,
    frame: frame ?? inherited.frame,
  };
}

function rangeOffset(
  offset: Expr,
  orderBy: readonly SortKey[],
  { span }: FrameSyntax,
  env: Env,
): Expr {
  if (orderBy.length !== 1) {
    throw bindError('RANGE with an offset needs exactly one ORDER BY expression.', span);
  }
  const { type } = orderBy[0].expr;
  if (type.category === 'moment' || type === INTERVAL) {
    return expectType(offset, INTERVAL, 'The offset');
  }
  if (type.isOpaque) return coerce(offset, type);
  if (type.category !== 'number' || !findCast(INTEGER, type, 'implicit')) {
    throw unsupported(`RANGE with an offset over ${type.name}`, span);
  }
  if (type === REAL) return expectType(offset, DOUBLE, 'The offset');
  const wanted = isWholeNumber(type) ? BIGINT : sharedType([type, offset.type], 'RANGE', span, env);
  return expectType(offset, wanted, 'The offset');
}

function bindFrame(syntax: FrameSyntax, orderBy: readonly SortKey[], env: Env): Frame {
  const { unit, start, end, exclude, span } = syntax;
  const backwards = BOUND_ORDER.indexOf(start.kind) > BOUND_ORDER.indexOf(end.kind);
  if (backwards || start.kind === 'unbounded following' || end.kind === 'unbounded preceding') {
    throw bindError('This frame would end before it starts.', span);
  }
  if (unit === 'groups' && orderBy.length === 0) throw bindError('GROUPS needs an ORDER BY.', span);
  const bindBound = (bound: FrameSyntax['start']): FrameBound => {
    if (!('offset' in bound)) return bound;
    const offset = bind(bound.offset, env);
    const input = env.scope?.source?.node;
    if (input && columnsIn(offset).some((column) => emits(input, column))) {
      throw bindError("A frame's offset cannot depend on the row.", offset.span);
    }
    if (unit === 'range') {
      return { kind: bound.kind, offset: rangeOffset(offset, orderBy, syntax, env) };
    }
    return { kind: bound.kind, offset: asCount(offset, 'The offset') };
  };
  return { unit, start: bindBound(start), end: bindBound(end), exclude };
}

function bindFunction(call: Call, env: Env): Pick<WindowCall, 'fn' | 'args'> & { type: SqlType } {
  const name = call.name.text;
  const fn = call.unrunnable ? undefined : findWindowFunction(name);
  if (!fn) {
    const resolved = resolveAggregateCall(call, env);
    return { ...resolved, type: resolved.fn.returns };
  }
  expectArguments(call, fn.takes.length - (fn.optional ?? 0), fn.takes.length);
  if (call.filter || call.distinct) {
    throw bindError(`${name} is not an aggregate, so it takes no DISTINCT or FILTER.`, call.span);
  }
  if (call.ignoreNulls && fn.returns) throw bindError(`${name} takes no IGNORE NULLS.`, call.span);
  const bound = call.args.map((arg) => bind(arg, env));
  const valueTypes = bound.filter((_, i) => !isRowCount(fn, i)).map((value) => value.type);
  const type =
    fn.returns ??
    sharedType(
      env.dialect.lagKeepsType ? valueTypes.slice(0, 1) : valueTypes,
      name,
      call.span,
      env,
    );
  const args = bound.map((arg, i) =>
    isRowCount(fn, i)
      ? expectType(arg, BIGINT, `The count of ${name}`)
      : converted(arg, type, env.dialect),
  );
  return { fn, args, type };
}

function callFingerprint({ fn, args, distinct, filter, ignoreNulls, frame }: WindowCall): string {
  const { unit, start, end, exclude } = frame;
  const exprs = [filter, start.offset, end.offset, ...args].map(
    (expr) => expr && fingerprint(expr),
  );
  return [fn.name, distinct, ignoreNulls, unit, start.kind, end.kind, exclude, ...exprs].join();
}

/** Gives the call's column, which is an earlier call's if that is the same. */
function collect(
  level: Level,
  window: Pick<Window, 'partitionBy' | 'orderBy'>,
  call: WindowCall,
): Column {
  const identity = ({ partitionBy, orderBy }: typeof window): string =>
    `${partitionBy.map(fingerprint).join()} by ${sortKeysFingerprint(orderBy)}`;
  const position = level.windows.findIndex((other) => identity(other) === identity(window));
  if (position < 0) {
    level.windows.push({ ...window, calls: [call], span: call.span });
    return call.column;
  }
  const shared = level.windows[position];
  const twin = shared.calls.find((other) => callFingerprint(other) === callFingerprint(call));
  if (!twin) level.windows[position] = { ...shared, calls: [...shared.calls, call] };
  return (twin ?? call).column;
}

/** A window that nothing uses still needs real columns, and its aggregates still group the query. */
export function checkNamedWindows({ windows }: Select, env: Env): void {
  const names = new Set<string>();
  for (const { name, spec } of windows) {
    if (names.has(name.text)) {
      throw bindError(`There are two windows called "${name.text}".`, name.span);
    }
    names.add(name.text);
    const { partitionBy, orderBy } = resolveSpec(spec, windows);
    for (const expression of partitionBy) bind(expression, env);
    bindSortKeys(orderBy, env);
  }
}

export function bindWindowCall(call: Call, over: WindowSpec, env: Env): Expr {
  const { span } = call;
  const { clause, level } = env.scope ?? {};
  if (!level || (clause !== 'SELECT' && clause !== 'ORDER BY' && clause !== 'QUALIFY')) {
    throw bindError(`A window function is not allowed in ${clause}.`, span);
  }
  const spec = resolveSpec(over, level.select.windows);
  const partitionBy = spec.partitionBy.map((expression) => settled(bind(expression, env)));
  const orderBy = bindSortKeys(spec.orderBy, env);
  const frame = spec.frame ? bindFrame(spec.frame, orderBy, env) : USUAL_FRAME;
  const unrunnable = call.orderBy?.length
    ? "ORDER BY among a window function's arguments"
    : call.unrunnable;
  const { fn, args, type } = bindFunction({ ...call, unrunnable }, env);
  const filter = bindFilter(call, env);
  const exprs = [
    ...args,
    ...partitionBy,
    ...orderBy.map((key) => key.expr),
    ...(filter ? [filter] : []),
  ];
  if (exprs.flatMap(columnsIn).some((column) => isWindowResult(column, level))) {
    throw bindError('A window function cannot hold another.', span);
  }
  const { distinct = false, ignoreNulls = false } = call;
  const column = env.binder.ids.column(resultName(call, level), collatedLike(args, type));
  const bound = { column, fn, args, distinct, filter, ignoreNulls, frame, span };
  return ref(collect(level, { partitionBy, orderBy }, bound), span);
}
