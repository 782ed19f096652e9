/** MySQL's own forms, in those that the binder knows. */
import { unlessFailing, type Span } from '../../base/error.ts';
import { callOf, castOf, opaqueOf } from '../../sql/expressions/build.ts';
import type { Call, Expression } from '../../sql/syntax.ts';
import type { SyntaxOf } from '../../sql/walk.ts';
import { renamed, type CallRewrites } from '../rewriting.ts';
import { moverName, TAKES_DATES, UNITS } from './dates.ts';
import { withHiddenDigits } from './hiddenDigits.ts';
import { readMoment } from './values.ts';

type Sign = '+' | '-';
type Counted = Readonly<{ count: Expression; unit: string }>;

/** A literal that is plainly a date or a moment, as one. It is then known not to be NULL. */
function dated(syntax: Expression): Expression {
  if (syntax.kind !== 'string') return syntax;
  const { value, span } = syntax;
  const parts = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/.exec(value);
  if (!parts || (unlessFailing(() => readMoment(value)) ?? null) === null) return syntax;
  return castOf(syntax, parts[1] ? 'valid datetime' : 'valid date', span);
}

const withDates = (call: Call): Call => ({ ...call, args: call.args.map(dated) });

/** The parser has made `n * INTERVAL '1 day'` of `INTERVAL n DAY`, and `'3 day'` of a number. */
function countedIn(syntax: Expression): Counted | undefined {
  if (syntax.kind === 'operator' && syntax.intervalUnit) {
    return { count: syntax.operands[0], unit: syntax.intervalUnit };
  }
  if (syntax.kind !== 'cast' || !syntax.intervalUnit || syntax.operand.kind !== 'string') {
    return undefined;
  }
  const [text, unit] = syntax.operand.value.split(' ');
  return { count: { kind: 'number', text, span: syntax.span }, unit };
}

function moved(sign: Sign, start: Expression, { count, unit }: Counted, span: Span): Expression {
  if (!UNITS.has(unit)) return opaqueOf(`The unit ${unit} in MySQL`, unit, [start, count], span);
  return callOf(moverName(sign, unit), [dated(start), count], span);
}

function dateArithmetic(
  sign: Sign,
  [left, right]: readonly Expression[],
  span: Span,
): Expression | undefined {
  const after = right && countedIn(right);
  if (after) return moved(sign, left, after, span);
  const before = right && sign === '+' ? countedIn(left) : undefined;
  return before && moved(sign, right, before, span);
}

/** ADDDATE and SUBDATE also take a bare number of days. */
function moving(sign: Sign): (call: Call) => Expression | undefined {
  return ({ args, span }) =>
    args.length === 2
      ? moved(sign, args[0], countedIn(args[1]) ?? { count: args[1], unit: 'day' }, span)
      : undefined;
}

function timestampAdd({ args, span }: Call): Expression | undefined {
  const [unit, count, start] = args;
  if (args.length !== 3 || unit.kind !== 'string') return undefined;
  return moved('+', start, { count, unit: unit.value }, span);
}

function extract({ args: [field, moment], span }: Call): Expression | undefined {
  if (field.kind !== 'string') return undefined;
  if (field.value === 'year_month') return callOf('extract year_month', [dated(moment)], span);
  return UNITS.has(field.value) ? callOf(field.value, [dated(moment)], span) : undefined;
}

/** Its pattern decides whether it gives a date or a moment. */
function stringToDate({ args, span }: Call): Expression | undefined {
  const pattern = args.at(1);
  if (args.length !== 2 || pattern?.kind !== 'string' || !/%[Yy]/.test(pattern.value)) {
    return undefined;
  }
  const moment = callOf('read moment', args, span);
  return /%[HkisST]/.test(pattern.value) ? moment : callOf('date', [moment], span);
}

/** Several values are joined before the rows are, and ORDER BY may point at them by number. */
function groupConcat(call: Call): Call {
  const { args, span, hasSeparator, distinct } = call;
  const values = hasSeparator ? args.slice(0, -1) : args;
  if (distinct && values.length > 1) {
    return { ...call, unrunnable: 'GROUP_CONCAT of several DISTINCT values' };
  }
  const separator: Expression = hasSeparator
    ? args[values.length]
    : { kind: 'string', value: ',', span };
  const orderBy = call.orderBy?.map((item) => {
    const { expression } = item;
    const pointedAt =
      expression.kind === 'number' ? values[Number(expression.text) - 1] : undefined;
    const key = pointedAt ?? expression;
    return { ...item, expression: distinct ? key : callOf('zero if null', [key], key.span) };
  });
  const value = values.length === 1 ? values[0] : callOf('concat', values, span);
  return { ...call, args: [value, separator], orderBy };
}

function fromUnixTime(call: Call): Expression | undefined {
  const { args, span } = call;
  if (args.length !== 2) return undefined;
  return callOf('date_format', [{ ...call, args: [args[0]] }, args[1]], span);
}

const CALLS: CallRewrites = new Map<string, (call: Call) => Expression | undefined>([
  ['date_add', moving('+')],
  ['adddate', moving('+')],
  ['date_sub', moving('-')],
  ['subdate', moving('-')],
  ['timestampadd', timestampAdd],
  ['greatest', withDates],
  ['least', withDates],
  ['extract', extract],
  ['str_to_date', stringToDate],
  ['from_unixtime', fromUnixTime],
  ['group_concat', groupConcat],
  // It is no aggregate: it only lets an ungrouped column pass.
  [
    'any_value',
    ({ args }) => (args.length === 1 ? callOf('coalesce', args, args[0].span) : undefined),
  ],
  ['utc_date', (call) => renamed(call, 'curdate')],
]);

/** One number among the bounds makes both comparisons numeric. */
function withNumberBounds(syntax: SyntaxOf<'between'>): Expression | undefined {
  const { low, high } = syntax;
  if (low.kind !== 'number' && high.kind !== 'number') return undefined;
  const asNumber = (bound: Expression): Expression =>
    bound.kind === 'string' && dated(bound) === bound ? castOf(bound, 'double', bound.span) : bound;
  return { ...syntax, low: asNumber(low), high: asNumber(high) };
}

function rewriteForm(syntax: Expression): Expression | undefined {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'call':
      if (TAKES_DATES.has(syntax.name.text)) return withDates(syntax);
      return CALLS.get(syntax.name.text)?.(syntax);
    case 'operator':
      if (syntax.operator === '+' && syntax.operands.length === 1) {
        return rewrite(syntax.operands[0]) ?? syntax.operands[0];
      }
      return syntax.operator === '+' || syntax.operator === '-'
        ? dateArithmetic(syntax.operator, syntax.operands, span)
        : undefined;
    case 'cast':
      return ['date', 'datetime', 'timestamp'].includes(syntax.type.name)
        ? { ...syntax, operand: dated(syntax.operand) }
        : undefined;
    case 'between':
      return withNumberBounds(syntax);
    default:
      return undefined;
  }
}

export function rewrite(syntax: Expression): Expression | undefined {
  return rewriteForm(syntax) ?? withHiddenDigits(syntax);
}
