/** What we cannot run becomes an opaque value, and planning goes on around it. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import { functionNames } from '../functions/index.ts';
import {
  doubtful,
  lacking,
  opaqueAggregate,
  opaqueFunction,
  type OpaqueTraits,
} from '../functions/opaque.ts';
import type { AggregateFunction, Opacity } from '../functions/signature.ts';
import { findUnmodelled } from '../functions/unmodelled.ts';
import { applied } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Call, Expression } from '../sql/syntax.ts';
import { bind, type Env } from './context.ts';
import { routineOf } from './routineCalls.ts';
import { columnsOfRow, wholeRowOf } from './star.ts';
import { settled } from './types.ts';

export function opaqueCall(
  name: string,
  args: readonly Expr[],
  opacity: Opacity,
  span: Span,
  traits?: OpaqueTraits,
): Expr {
  const operands = args.map(settled);
  const params = operands.map(({ type }) => type);
  return applied(opaqueFunction(name, params, opacity, traits), operands, span);
}

/** A row value, or a table's whole row, which we take apart only in a comparison. */
export function opaqueRow(parts: readonly Expr[], span: Span): Expr {
  return opaqueCall('ROW', parts, lacking('A row as one value'), span, { nulls: 'never' });
}

/** A bare word may be a keyword of the function, as `day` is in `last_day(d, day)`. */
const KEYWORDS = /^(?:(?:iso)?(?:year|week)|quarter|month|day|hour|minute|(?:milli|micro)?second)$/;

export function bindOpaqueArguments(args: readonly Expression[], env: Env): Expr[] {
  return args.flatMap((arg) => {
    const row = wholeRowOf(arg, env);
    if (row) return row;
    try {
      return arg.kind === 'star' ? [] : [settled(bind(arg, env))];
    } catch (error) {
      const isKeyword = arg.kind === 'name' && KEYWORDS.test(arg.parts[0].text);
      if (isKeyword && error instanceof SqlError) return [];
      throw error;
    }
  });
}

/** Whether it has a clause of which an opaque call's plan shows nothing. */
export function hasUnboundClause(call: Call): boolean {
  const { unrunnable, isWhole, ignoreNulls, hasSeparator } = call;
  return (unrunnable !== undefined && !isWhole) || ignoreNulls === true || hasSeparator === true;
}

/** What a call says beyond its name and its bound arguments. */
export function unboundParts(
  call: Call,
  args: readonly Expr[],
  env: Env,
): Pick<Opacity, 'isAbridged' | 'fieldNames'> {
  const fieldNames = call.args.map((arg) => columnsOfRow(arg, env).map(({ name }) => name));
  const written = fieldNames.reduce((count, names) => count + Math.max(1, names.length), 0);
  return { isAbridged: hasUnboundClause(call) || args.length < written, fieldNames };
}

/** Why a call that the catalogue cannot serve does not run. */
function opacityOfCall(
  { name, unrunnable, withinGroup }: Call,
  alsoKnown: readonly string[] = [],
): Opacity {
  const listed = findUnmodelled(name.text);
  const named = lacking(unrunnable ?? `The function ${name.text}`);
  if (listed || unrunnable || withinGroup) return named;
  const hint = didYouMean(name.text, [...functionNames(), ...alsoKnown]);
  const opacity = hint === '' ? named : doubtful(`There is no function ${name.text}.${hint}`);
  return { ...opacity, stopsEveryRun: true, mayAggregate: true };
}

/** Each call of a function of chance is a value of its own, which its node's id stands for. */
export function bindOpaqueScalar(call: Call, env: Env, alsoKnown: readonly string[]): Expr {
  const listed = call.unrunnable ? undefined : findUnmodelled(call.name.text);
  const routine = routineOf(call, env);
  const declared: OpaqueTraits | undefined = routine && {
    returns: routine.returns,
    nulls: routine.strict ? 'strict-or-null' : 'maybe',
  };
  const isVolatile = findUnmodelled(call.name.text)?.kind === 'volatile' || routine?.volatile;
  const occurrence = isVolatile ? env.binder.ids.node() : undefined;
  const args = bindOpaqueArguments(call.args, env);
  const opacity = {
    ...opacityOfCall(call, alsoKnown),
    occurrence,
    ...unboundParts(call, args, env),
  };
  return opaqueCall(call.name.text, args, opacity, call.span, declared ?? listed);
}

export function bindOpaqueAggregate(call: Call, env: Env): { fn: AggregateFunction; args: Expr[] } {
  const { text } = call.name;
  const args = bindOpaqueArguments(call.args, env);
  const params = args.map(({ type }) => type);
  const listed = findUnmodelled(text);
  const routine = routineOf(call, env);
  const isShared = !routine && env.dialect.functions.shares(text);
  const traits = listed?.kind === 'aggregate' && isShared ? listed : { returns: routine?.returns };
  const opacity = { ...opacityOfCall(call), ...unboundParts(call, args, env) };
  return { fn: opaqueAggregate(text, params, opacity, traits), args };
}
