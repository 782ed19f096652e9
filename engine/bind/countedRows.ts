/** `count(DISTINCT (a, b))`, the one place outside a comparison where a row value may stand. */
import { and, applied, ifElse, isNot, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Call } from '../sql/syntax.ts';
import { hashKeyFor } from '../values/compare.ts';
import type { Value } from '../values/types.ts';
import { bind, type Env } from './context.ts';
import { settled } from './types.ts';

/** Text that is equal just for rows that are not distinct. */
function rowKey(parts: readonly Expr[], { span }: Call): Expr {
  const params = parts.map(({ type }) => type);
  const keys = params.map((type) => hashKeyFor(type));
  const cell = (value: Value, i: number): string | null =>
    value === null ? null : `${(keys[i]?.(value) ?? value) as string}`;
  const run = (...values: Value[]): string => JSON.stringify(values.map(cell));
  const fn = { name: 'row', params, returns: 'text', nulls: 'never', canFail: false, run } as const;
  return applied(fn, parts, span);
}

/** The argument of a COUNT of several values, or nothing for any other call. */
export function bindCountedRow(call: Call, env: Env): Expr | undefined {
  const { name, args, distinct, span } = call;
  const row = args.length === 1 && args[0].kind === 'row' ? args[0] : undefined;
  if (name.text !== 'count' || !(row ?? (distinct && args.length > 1))) return undefined;
  const bindParts = (): Expr[] => (row?.items ?? args).map((part) => settled(bind(part, env)));
  if (row) return rowKey(bindParts(), call);
  env.binder.note('count(DISTINCT a, b) skips a row with any NULL, as in MySQL and Spark.', span);
  const isWhole = and(bindParts().map((part) => isNot(part, null)));
  return ifElse(isWhole, rowKey(bindParts(), call), literal(null, 'text'), span);
}
