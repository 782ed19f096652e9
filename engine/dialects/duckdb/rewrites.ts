/** DuckDB's own forms, in those that the binder knows. */
import { callOf, castOf, opaqueOf } from '../../sql/expressions/build.ts';
import type { Call, Expression } from '../../sql/syntax.ts';
import { findPortableUnit, UNIT_SIZES } from '../../types/timeUnits.ts';
import { isNull, operation, renamed, type CallRewrites } from '../rewriting.ts';
import { rewriteRowTest } from './rows.ts';

/** A NULL separator makes the whole NULL. */
function joining(call: Call): Call {
  const separator = call.args.at(1);
  return {
    ...renamed(call, 'string_agg'),
    args: separator?.kind === 'null' ? [separator] : call.args,
  };
}

function weightedAverage(call: Call): Expression | undefined {
  const { args, span } = call;
  if (args.length !== 2) return undefined;
  const [value, weight] = args;
  const total = (part: Expression): Call => ({ ...renamed(call, 'sum'), args: [part] });
  const counted = callOf(
    'if',
    [isNull(value, true), weight, { kind: 'number', text: '0', span }],
    span,
  );
  return operation('/', [total(operation('*', [value, weight], span)), total(counted)], span);
}

/** `percentile_cont(f) WITHIN GROUP (ORDER BY x)` is `quantile_cont(x, f)`. */
function quantile(name: string): (call: Call) => Call | undefined {
  return ({ orderBy = [], withinGroup, ...call }) => {
    if (orderBy.length !== 1 || call.args.length !== (withinGroup ? 1 : 2)) return undefined;
    const [{ expression, descending }] = orderBy;
    const [value, fraction] = withinGroup ? [expression, call.args[0]] : call.args;
    const signed = descending ? operation('-', [fraction], fraction.span) : fraction;
    return { ...renamed(call, name), args: [value, signed] };
  };
}

function mode({ orderBy = [], withinGroup, ...call }: Call): Call | undefined {
  if (!withinGroup || orderBy.length !== 1) return undefined;
  return { ...call, args: [orderBy[0].expression], orderBy };
}

/** Cut to a day or more, any moment is a date. The truncation itself is PostgreSQL's. */
function truncation(call: Call): Expression | undefined {
  const { args, span } = call;
  if (args.length !== 2 || args[0].kind !== 'string') return undefined;
  const unit = findPortableUnit(args[0].value);
  if (!unit) return { ...call, unrunnable: "This unit of DuckDB's date_trunc" };
  const cut = { ...renamed(call, 'truncate moment'), args };
  return UNIT_SIZES[unit][1] === 'micros' ? cut : castOf(cut, 'date', span);
}

const CALLS: CallRewrites = new Map<string, (call: Call) => Expression | undefined>([
  ['count', (call) => (call.args.length === 0 ? { ...call, star: true } : undefined)],
  ['count_star', (call) => ({ ...renamed(call, 'count'), star: true })],
  ['max_by', (call) => renamed(call, 'arg_max')],
  ['min_by', (call) => renamed(call, 'arg_min')],
  ['arbitrary', (call) => renamed(call, 'first')],
  ['mean', (call) => renamed(call, 'avg')],
  ['list', (call) => renamed(call, 'array_agg')],
  ['string_agg', joining],
  ['group_concat', joining],
  ['listagg', joining],
  ['weighted_avg', weightedAverage],
  ['wavg', weightedAverage],
  ['percentile_cont', quantile('quantile_cont')],
  ['percentile_disc', quantile('quantile_disc')],
  ['quantile_cont', quantile('quantile_cont')],
  ['quantile_disc', quantile('quantile_disc')],
  ['mode', mode],
  ['date_trunc', truncation],
  [
    'date_add',
    ({ args, span }) => (args.length === 2 ? operation('+', [...args], span) : undefined),
  ],
]);

export function rewrite(syntax: Expression): Expression | undefined {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'call':
      return CALLS.get(syntax.name.text)?.(syntax);
    case 'like':
      // No character is an escape unless ESCAPE names it.
      return { ...syntax, escape: syntax.escape ?? { kind: 'string', value: '', span } };
    case 'subscript':
      return opaqueOf("DuckDB's subscript", 'subscript', [syntax.operand, syntax.index], span);
    default:
      return rewriteRowTest(syntax);
  }
}
