/** A function that we lack cannot run, but its query can still be drawn. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import { functionNames, isUnsupportedFunction } from '../functions/index.ts';
import type { AggregateFunction } from '../functions/signature.ts';
import { isVolatile } from '../functions/unsupported.ts';
import type { Expr } from '../plan/expression.ts';
import type { Call } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { bind, type Env } from './context.ts';
import { settled } from './types.ts';

const WHY_NOT_VOLATILE =
  "A link must give the same answer every time, so write a constant, such as DATE '2024-02-29'.";

export function unknownFunction(name: string, span: Span, alsoKnown: Iterable<string>): SqlError {
  if (isUnsupportedFunction(name)) {
    const advice = isVolatile(name) ? ` ${WHY_NOT_VOLATILE}` : '';
    return new SqlError('unsupported', `The function ${name} is not supported.${advice}`, span);
  }
  const hint = didYouMean(name, [...functionNames(), ...alsoKnown]);
  return new SqlError('bind', `There is no function ${name}.${hint}`, span);
}

/** An argument that we cannot read, such as the `day` of `datediff(day, a, b)`, is left out. */
export function bindUnknownArguments(call: Call, env: Env): Expr[] {
  return call.args.flatMap((arg) => {
    try {
      return [settled(bind(arg, env))];
    } catch (error) {
      if (error instanceof SqlError && error.kind !== 'limit') return [];
      throw error;
    }
  });
}

export function unknownAggregate(name: string, args: readonly Expr[]): AggregateFunction {
  return {
    name,
    params: args.map((arg) => arg.type),
    returns: UNKNOWN_TYPE,
    fewestValues: Infinity,
    canFail: true,
    dependsOnOrder: false,
    ignoresDuplicates: false,
    start() {
      throw new SqlError('bind', `There is no function ${name}.`);
    },
  };
}
