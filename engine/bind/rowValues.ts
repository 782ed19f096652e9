/** A row value is never data here: it is taken apart, counted, or written out as text. */
import type { Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import { and, applied, ifElse, isNot, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Call, Expression } from '../sql/syntax.ts';
import { comparisonKey, rowKey } from '../types/keys.ts';
import { formatRow } from '../types/format.ts';
import { TEXT } from '../types/index.ts';
import type { SqlType, Value } from '../types/type.ts';
import { bind, type Env } from './context.ts';
import { expandStar, wholeRowOf } from './star.ts';
import { settled } from './types.ts';

/** One item of a row, where `t.*` stands for all of that table's columns. */
export function bindRowItem(item: Expression, env: Env): Expr[] {
  return item.kind === 'star' ? expandStar(item, env).map(({ expr }) => expr) : [bind(item, env)];
}

/** The parts of a row value. Anything else is a row of one. */
export function bindRow(syntax: Expression, env: Env): Expr[] {
  if (syntax.kind !== 'row') return [bind(syntax, env)];
  checkLimit('nesting', syntax.items.length, syntax.span);
  return syntax.items.flatMap((item) => bindRowItem(item, env));
}

/** What IS NULL looks at, which may also be a table's whole row, as in `t IS NULL`. */
export function bindTestedParts(syntax: Expression, env: Env): Expr[] {
  return (wholeRowOf(syntax, env) ?? bindRow(syntax, env)).map(settled);
}

function textOfParts(
  name: string,
  parts: readonly Expr[],
  write: (values: Value[], types: readonly SqlType[]) => string,
  span: Span,
): Expr {
  const params = parts.map(({ type }) => type);
  const run = (...values: Value[]): string => write(values, params);
  const fn = { name, params, returns: TEXT, nulls: 'never', canFail: false, run } as const;
  return applied(fn, parts, span);
}

/** What a cast to text makes of a row value. */
export function bindRowText(row: Expression, env: Env): Expr {
  return textOfParts('ROW', bindRow(row, env).map(settled), formatRow, row.span);
}

function bindRowKey(parts: readonly Expr[], span: Span): Expr {
  return textOfParts('row', parts, (row, types) => rowKey(row, types, comparisonKey), span);
}

/** The argument of a COUNT of several values, or nothing for any other call. */
export function bindCountedRow({ name, args, distinct, span }: Call, env: Env): Expr | undefined {
  if (name.text !== 'count') return undefined;
  if (args.length === 1 && args[0].kind === 'row') {
    return bindRowKey(bindRow(args[0], env).map(settled), span);
  }
  if (!distinct || args.length < 2) return undefined;
  env.binder.note(span, 'count-of-several');
  const bindParts = (): Expr[] => args.map((part) => settled(bind(part, env)));
  const isWhole = and(bindParts().map((part) => isNot(part, null)));
  return ifElse(isWhole, bindRowKey(bindParts(), span), literal(null, TEXT), span);
}
