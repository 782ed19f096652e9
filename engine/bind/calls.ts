/** Sorts a call into its kind: conditional, aggregate, window, plain or opaque. */
import type { RoutineSchema } from '../catalog/schema.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { hasOwnFunction, isAggregateIn } from '../dialects/resolve.ts';
import { CLOCK_READINGS, clockFunction } from '../functions/clock.ts';
import { dialectNoteFor, isAggregateName, isFunctionName } from '../functions/index.ts';
import { lacking } from '../functions/opaque.ts';
import { findUnmodelled } from '../functions/unmodelled.ts';
import { findWindowFunction, WINDOW_FUNCTIONS } from '../functions/windows.ts';
import { applied, cast } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import { callOf } from '../sql/expressions/build.ts';
import type { Call } from '../sql/syntax.ts';
import { resolveTypeName } from '../types/typeNames.ts';
import { bindAggregate, bindGroupingCall } from './aggregates.ts';
import { withinAggregate } from './aliases.ts';
import { bindTypeOf, bindCollate } from './casts.ts';
import { CONDITIONALS } from './conditionals.ts';
import { bind, bindError, type Env } from './context.ts';
import { bindDateCall, DATE_CALLS } from './dateCalls.ts';
import { callIn } from './functionCalls.ts';
import { bindOpaqueScalar, opaqueCall } from './opaqueCalls.ts';
import { asUnrunnable, routineOf } from './routineCalls.ts';
import { bindSelectedSeries } from './selectedSeries.ts';
import { isSeriesFunction } from './seriesCalls.ts';
import { bindWindowCall } from './windows.ts';

const SPECIAL_NAMES = [
  ...CONDITIONALS.keys(),
  ...WINDOW_FUNCTIONS.map(({ name }) => name),
  ...CLOCK_READINGS.keys(),
  ...DATE_CALLS,
  'generate_series',
  'unnest',
  'grouping',
  'pg_typeof',
  'collate',
];

function hasAggregateClause({ star, distinct, filter, orderBy }: Call): boolean {
  return Boolean(star || distinct || filter || orderBy?.length);
}

/** `current_timestamp(3)` rounds the clock, and `age(t)` counts up to today. */
function bindClockCall(call: Call, env: Env): Expr | undefined {
  const { name, args, span } = call;
  if (name.text === 'age' && args.length === 1) {
    return bind({ ...call, args: [callOf('current_date', [], span), ...args] }, env);
  }
  const reading = CLOCK_READINGS.get(name.text);
  if (!reading) return undefined;
  const { clock } = env.binder;
  const places = args.flatMap((arg) => (arg.kind === 'number' ? Number(arg.text) : []));
  if (clock && places.length === args.length) {
    const now = applied(clockFunction(name.text, reading, clock), [], span);
    const { declared } = resolveTypeName({ name: now.type.name, args: places });
    return declared === now.type ? now : cast(now, declared, 'explicit', span);
  }
  const what = clock ? `${name.text} with this argument` : 'The clock in this place';
  const operands = args.map((arg) => bind(arg, env));
  return opaqueCall(name.text, operands, lacking(what), span, { ...reading, nulls: 'strict' });
}

function bindScalar(call: Call, env: Env): Expr {
  const name = call.name.text;
  if (name === 'grouping') return bindGroupingCall(call, env);
  if (name === 'pg_typeof') return bindTypeOf(call, env);
  if (name === 'collate') return bindCollate(call, env);
  const bindPlain = (): Expr =>
    callIn(
      env.dialect,
      name,
      call.args.map((arg) => bind(arg, env)),
      call.span,
    );
  if (hasOwnFunction(env.dialect, name)) return bindPlain();
  const special =
    CONDITIONALS.get(name)?.(call, env) ?? bindClockCall(call, env) ?? bindDateCall(call, env);
  if (special) return special;
  if (!isFunctionName(name)) {
    return isSeriesFunction(name)
      ? bindSelectedSeries(call, env)
      : bindOpaqueScalar(call, env, SPECIAL_NAMES);
  }
  return bindPlain();
}

/** Nothing, for a name that we do not know. */
function kindOf(name: string, dialect: Dialect): 'scalar' | 'aggregate' | 'window' | undefined {
  if (hasOwnFunction(dialect, name)) return isAggregateIn(dialect, name) ? 'aggregate' : 'scalar';
  if (findWindowFunction(name)) return 'window';
  if (SPECIAL_NAMES.includes(name) || isFunctionName(name)) return 'scalar';
  const isAggregate = isAggregateName(name) || findUnmodelled(name)?.kind === 'aggregate';
  return isAggregate ? 'aggregate' : undefined;
}

function bindRoutineCall(call: Call, routine: RoutineSchema, env: Env): Expr {
  if (call.over) return bindWindowCall(call, call.over, env);
  if (routine.aggregate || isAggregateName(call.name.text) || hasAggregateClause(call)) {
    return bindAggregate(call, withinAggregate(env));
  }
  return routine.returnsSet ? bindSelectedSeries(call, env) : bindOpaqueScalar(call, env, []);
}

/** A function that we know, but not as the dialect has it, does not run with another's meaning. */
function vouchedFor(call: Call, dialect: Dialect): Call {
  const name = call.name.text;
  if (call.unrunnable || hasOwnFunction(dialect, name) || dialect.functions.shares(name)) {
    return call;
  }
  const isKnown = kindOf(name, dialect) ?? findUnmodelled(name) ?? isSeriesFunction(name);
  return isKnown ? { ...call, unrunnable: `The function ${name} in ${dialect.title}` } : call;
}

export function bindCall(written: Call, env: Env): Expr {
  const routine = routineOf(written, env);
  if (routine) return bindRoutineCall(asUnrunnable(written), routine, env);
  const call = vouchedFor(written, env.dialect);
  const name = call.name.text;
  const { span, over } = call;
  const note = env.dialect.name ? undefined : dialectNoteFor(name);
  if (note) env.binder.note(span, ...note);

  const kind = kindOf(name, env.dialect);
  if (kind === 'scalar' && (over || hasAggregateClause(call))) {
    const message = `${name} is not an aggregate, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER.`;
    throw bindError(message, span);
  }
  if (over) return bindWindowCall(call, over, env);
  if (kind === 'window' && !call.withinGroup) {
    throw bindError(`${name} needs an OVER clause.`, span);
  }
  if (kind === 'aggregate' || hasAggregateClause(call)) {
    return bindAggregate(call, withinAggregate(env));
  }
  if (call.ignoreNulls) throw bindError('IGNORE NULLS needs an OVER clause.', span);
  return call.unrunnable ? bindOpaqueScalar(call, env, []) : bindScalar(call, env);
}
