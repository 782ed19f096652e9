/** Sorts a call into its kind: conditional, aggregate, window or plain function. */
import { dialectNoteFor, functionNames, isAggregateName } from '../functions/index.ts';
import { call as applyFunction } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Call } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { bindAggregate, bindGroupingCall } from './aggregates.ts';
import { CONDITIONALS } from './conditionals.ts';
import { bind, bindError, type Env } from './context.ts';
import { bindSelectedSeries, SERIES_FUNCTIONS } from './selectedSeries.ts';
import { bindUnknownArguments, unknownFunction } from './unknownFunctions.ts';
import { bindWindowCall, isWindowFunction, WINDOW_FUNCTIONS } from './windows.ts';

const SPECIAL_NAMES = [
  ...CONDITIONALS.keys(),
  ...WINDOW_FUNCTIONS,
  ...SERIES_FUNCTIONS,
  'grouping',
];
const KNOWN_NAMES = new Set([...functionNames(), ...SPECIAL_NAMES]);

export function bindCall(call: Call, env: Env): Expr {
  const name = call.name.text;
  const { span, over } = call;
  const note = dialectNoteFor(name);
  if (note) env.binder.note(note, span);
  if (!KNOWN_NAMES.has(name)) {
    env.binder.cannotRun(unknownFunction(name, span, SPECIAL_NAMES));
    if (over) return bindWindowCall(call, over, env);
    return {
      kind: 'unknownCall',
      type: UNKNOWN_TYPE,
      name,
      args: bindUnknownArguments(call, env),
      span,
    };
  }
  if (over && (isAggregateName(name) || isWindowFunction(name))) {
    return bindWindowCall(call, over, env);
  }
  if (isWindowFunction(name)) throw bindError(`${name} needs an OVER clause.`, span);
  if (call.ignoreNulls) throw bindError('IGNORE NULLS needs an OVER clause.', span);
  if (isAggregateName(name)) return bindAggregate(call, env);
  if (over || call.star || call.distinct || call.filter || call.orderBy?.length) {
    const message = `${name} is not an aggregate, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER.`;
    throw bindError(message, span);
  }
  if (name === 'grouping') return bindGroupingCall(call, env);
  if (SERIES_FUNCTIONS.includes(name)) return bindSelectedSeries(call, env);
  const conditional = CONDITIONALS.get(name);
  if (conditional) return conditional(call, env);
  const args = call.args.map((arg) => bind(arg, env));
  return applyFunction(name, args, span);
}
