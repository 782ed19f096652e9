/** Other engines' date arithmetic, as PostgreSQL's operators and the catalogue's differences. */
import type { Span } from '../base/error.ts';
import { lacking } from '../functions/opaque.ts';
import { call as apply, cast, coerce, literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import type { Call, Expression } from '../sql/syntax.ts';
import {
  BIGINT,
  DATE,
  INTERVAL,
  OPAQUE,
  TEXT,
  TIMESTAMP,
  TIMESTAMPTZ,
  UNKNOWN_TYPE,
} from '../types/index.ts';
import { isWholeNumber } from '../types/integer.ts';
import { Interval } from '../types/intervalValue.ts';
import { findPortableUnit, findTimeUnit, UNIT_SIZES, type TimeUnit } from '../types/timeUnits.ts';
import { bind, type Env } from './context.ts';
import { bindOpaqueArguments, opaqueCall, unboundParts } from './opaqueCalls.ts';

/** Nothing, where the call has a form that we do not know. */
type Lowering = (call: Call, env: Env) => Expr | undefined;

const isOfDays = (unit: TimeUnit): boolean => UNIT_SIZES[unit][1] !== 'micros';

function unitOf(syntax: Expression): TimeUnit | undefined {
  return syntax.kind === 'string' ? findPortableUnit(syntax.value) : undefined;
}

/** These engines read text as a moment without being asked. */
function bindMoment(syntax: Expression, env: Env): Expr {
  const moment = bind(syntax, env);
  if (moment.type.category !== 'text') return moment;
  const isDate = syntax.kind === 'string' && /^\d{4}-\d\d-\d\d$/.test(syntax.value);
  return coerce(moment, isDate ? DATE : TIMESTAMP);
}

/** A date stays a date when it is moved by days, weeks, months or years. */
function moved(sign: string, start: Expr, by: Expr, unit: TimeUnit, span: Span): Expr {
  const sum = apply(sign, [start, by], span);
  return start.type === DATE && isOfDays(unit) ? cast(sum, DATE, 'explicit', span) : sum;
}

function movedByUnits(
  sign: string,
  start: Expr,
  count: Expr,
  unit: TimeUnit,
  span: Span,
): Expr | undefined {
  // Engines differ on whether a fraction is rounded or cut off.
  if (!isWholeNumber(count.type) && count.type !== UNKNOWN_TYPE) return undefined;
  const [size, part] = UNIT_SIZES[unit];
  const sizes = { months: 0, days: 0, micros: 0, [part]: size };
  const one = literal(new Interval(sizes.months, sizes.days, sizes.micros), INTERVAL, span);
  return moved(sign, start, apply('*', [coerce(count, BIGINT), one], span), unit, span);
}

/** `dateadd(day, 3, d)`, `date_add(d, INTERVAL 3 DAY)` and `date_add(d, 3)`. */
function adding(sign: '+' | '-'): Lowering {
  return ({ name, args, span }, env) => {
    if (args.length === 3) {
      const unit = unitOf(args[0]);
      return unit && movedByUnits(sign, bindMoment(args[2], env), bind(args[1], env), unit, span);
    }
    if (args.length !== 2) return undefined;
    const [start, by] = [bindMoment(args[0], env), bind(args[1], env)];
    if (by.type.category === 'number') return movedByUnits(sign, start, by, 'day', span);
    const unit = 'intervalUnit' in args[1] ? findTimeUnit(args[1].intervalUnit ?? '') : undefined;
    if (unit) return moved(sign, start, by, unit, span);
    const isPostgres = name.text === 'date_add' || name.text === 'date_subtract';
    const first =
      isPostgres && start.type.category === 'moment' ? coerce(start, TIMESTAMPTZ) : start;
    return apply(sign, [first, coerce(by, INTERVAL)], span);
  };
}

/** `datediff(day, start, end)`, BigQuery's `date_diff(end, start, day)`, MySQL's `datediff(end, start)`. */
function subtracting(counter: 'datediff' | 'timestampdiff'): Lowering {
  return ({ args, span }, env) => {
    if (args.length !== 2 && args.length !== 3) return undefined;
    const first = args.length === 3 ? unitOf(args[0]) : undefined;
    const unit = args.length === 2 ? 'day' : (first ?? unitOf(args[2]));
    if (!unit) return undefined;
    const ends = (first ? [args[1], args[2]] : [args[1], args[0]]).map((end) =>
      bindMoment(end, env),
    );
    if (ends.some(({ type }) => type.category !== 'moment')) return undefined;
    return apply(counter, [literal(unit, TEXT), ...ends], span);
  };
}

/** BigQuery's `date_trunc(d, month)`, which keeps the type. Its weeks start on Sunday, and ours do not. */
const truncating: Lowering = ({ args, span }, env) => {
  const unit = args.length === 2 ? unitOf(args[1]) : undefined;
  if (!unit || unit === 'week') return undefined;
  const moment = bindMoment(args[0], env);
  const truncated = apply('date_trunc', [literal(unit, TEXT), moment], span);
  return moment.type === DATE ? cast(truncated, DATE, 'explicit', span) : truncated;
};

const FORMS: readonly (readonly [names: string, lowering: Lowering])[] = [
  ['dateadd date_add adddate timestampadd timestamp_add datetime_add', adding('+')],
  ['date_sub date_subtract subdate timestamp_sub datetime_sub', adding('-')],
  ['datediff date_diff datetime_diff', subtracting('datediff')],
  ['timestampdiff timestamp_diff', subtracting('timestampdiff')],
  ['date_trunc timestamp_trunc datetime_trunc', truncating],
];

const LOWERINGS = new Map(
  FORMS.flatMap(([names, lowering]) => names.split(' ').map((name) => [name, lowering] as const)),
);

export const DATE_CALLS = [...LOWERINGS.keys()];

/** PostgreSQL's own form has its unit first, and is in the catalogue. */
function isOwnTruncation({ name, args }: Call): boolean {
  const isText = (position: number): boolean => args.at(position)?.kind === 'string';
  return name.text === 'date_trunc' && (!isText(1) || (isText(0) && !unitOf(args[1])));
}

/** Nothing, for a call of any other function. */
export function bindDateCall(call: Call, env: Env): Expr | undefined {
  const name = call.name.text;
  const lowering = LOWERINGS.get(name);
  if (!lowering || isOwnTruncation(call)) return undefined;
  // DuckDB's date_sub(unit, start, end) is a difference.
  const lowered = name === 'date_sub' && call.args.length === 3 ? undefined : lowering(call, env);
  if (lowered) return lowered;
  const args = bindOpaqueArguments(call.args, env);
  const traits = { returns: name.endsWith('diff') ? BIGINT : OPAQUE, nulls: 'strict' } as const;
  const opacity = { ...lacking(`This form of ${name}`), ...unboundParts(call, args, env) };
  return opaqueCall(name, args, opacity, call.span, traits);
}
