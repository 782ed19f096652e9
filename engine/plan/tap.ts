import type { Expr } from './expression.ts';
import type { SqlType, Value } from '../types/type.ts';

/** A call that evaluates `args`, and gives what `run` makes of them. */
export function tap(
  type: SqlType,
  args: readonly Expr[],
  run: (...values: Value[]) => Value,
): Expr {
  const params = args.map((arg) => arg.type);
  const fn = {
    name: 'probe',
    params,
    returns: type,
    nulls: 'first-or-null',
    canFail: false,
    run,
  } as const;
  return { kind: 'call', type, fn, args };
}
