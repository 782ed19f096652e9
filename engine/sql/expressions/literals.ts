import type { Span } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { TIME_UNITS } from '../keywords.ts';
import type { Expression } from '../syntax.ts';
import { isTemplatedString } from '../templates.ts';
import { spanOf } from '../token.ts';
import { castOf, opaqueOf } from './build.ts';
import { atParameter } from './parameters.ts';
import { POWER } from './precedence.ts';
import { parseTypeName } from './typeName.ts';

/** Spark's and Hive's suffixes, as in `1L`. */
const SUFFIX_TYPES = new Map(
  Object.entries({
    y: 'smallint',
    s: 'smallint',
    l: 'bigint',
    f: 'double precision',
    d: 'double precision',
    bd: 'numeric',
  }),
);

export function parseNumberLiteral(p: Parser): Expression {
  const token = p.take();
  const span = spanOf(token);
  if (p.grammar?.hexIsBytes && /^0[xb]/.test(p.excerpt(span))) {
    return opaqueOf('A string of bits or bytes', p.excerpt(span), [], span);
  }
  const suffix = /[a-z]{0,2}$/.exec(token.text.slice(-2))?.[0] ?? '';
  const type = SUFFIX_TYPES.get(suffix);
  if (!type) return { kind: 'number', text: token.text, span };
  return castOf({ kind: 'number', text: token.text.slice(0, -suffix.length), span }, type, span);
}

/** Strings with only a line break between them are one string. */
export function parseStringLiteral(p: Parser): Extract<Expression, { kind: 'string' }> {
  if (!p.atKind('string')) throw p.unexpected('a string');
  const { start, text } = p.take();
  let value = text;
  while (p.atKind('string') && (p.grammar?.joinsStrings || p.atLineStart())) value += p.take().text;
  return { kind: 'string', value, span: p.spanFrom(start) };
}

/** As in `DATE '2024-02-29'` and `timestamp with time zone '...'`. */
export function atTypedLiteral(p: Parser): boolean {
  if (!p.atName()) return false;
  if (p.peek().kind === 'string' || isTemplatedString(p.peek())) return true;
  // BigQuery's strings may have double quotes.
  if (p.atAny('date', 'datetime', 'timestamp') && p.peek().kind === 'quoted') {
    return /^\d{4}-\d/.test(p.peek().text);
  }
  if (p.at('double', 'precision') || p.at('character', 'varying')) {
    return p.peek(2).kind === 'string';
  }
  if (p.atAny('timestamp', 'time') && p.peek(2).key === 'time' && p.peek(3).key === 'zone') {
    return p.peek().key !== 'at';
  }
  if (p.peek().key !== '(' || p.peek(2).kind !== 'number') return false;
  const close = p.peek(3).key === ',' ? 5 : 3;
  return p.peek(close).key === ')' && p.peek(close + 1).kind === 'string';
}

function takeAsString(p: Parser): Expression {
  const token = p.take();
  return { kind: 'string', value: token.text, span: spanOf(token) };
}

function parseTypedText(p: Parser): Expression {
  if (isTemplatedString(p.token)) return p.expression(POWER.cast);
  return p.atKind('quoted') ? takeAsString(p) : parseStringLiteral(p);
}

export function parseTypedLiteral(p: Parser): Expression {
  const { start } = p.token;
  const written = parseTypeName(p);
  // Only in a cast or a column does a bare `char` mean char(1).
  const isUnbounded =
    /^(?:national )?(?:n?char|character)$/.test(written.name) && written.args.length === 0;
  const type = isUnbounded ? { ...written, name: 'bpchar' } : written;
  const operand = parseTypedText(p);
  return { kind: 'cast', type, operand, span: p.spanFrom(start) };
}

function unitAt(p: Parser, distance = 0): string | undefined {
  const unit = p.peek(distance).key.replace(/s$/, '');
  return TIME_UNITS.has(unit) ? unit : undefined;
}

/** INTERVAL is also an ordinary column name. */
export function atInterval(p: Parser): boolean {
  if (!p.at('interval')) return false;
  const { kind, key } = p.peek();
  if (kind === 'string' || kind === 'number' || kind === 'macro' || atParameter(p, 1)) return true;
  if (['(', 'case', 'cast'].includes(key)) return true;
  if (key === 'null') return unitAt(p, 2) !== undefined;
  if (key === '-' || key === '+') return unitAt(p, 3) !== undefined || p.peek(3).key === '(';
  return p.atName(1) && (unitAt(p, 2) !== undefined || /^[-+*/.(]$/.test(p.peek(2).key));
}

/** `INTERVAL '1 day'`, `INTERVAL '1' DAY`, `INTERVAL 1 DAY` or `INTERVAL n DAY`. */
export function parseInterval(p: Parser): Expression {
  const { start } = p.take();
  const isText = p.atKind('string') || p.atKind('macro') || atParameter(p);
  const amount = p.expression(isText ? POWER.cast : POWER.other);
  const unit = unitAt(p);
  const hasUnits = amount.kind === 'string' && /[a-z]/i.test(amount.value);
  const isRange = unit !== undefined && p.peek().key === 'to';
  if (isRange || (/^(?:year|day|hour|minute|second)_[a-z]+$/.test(p.token.key) && !hasUnits)) {
    do p.take();
    while (p.accept('to'));
    const what = 'An INTERVAL with a range of fields';
    return opaqueOf(what, p.excerpt(p.spanFrom(start)), [], p.spanFrom(start), 'interval');
  }
  // After '2 days', a word such as `days` can only be an alias.
  if (isText && (!unit || (p.token.key !== unit && hasUnits))) {
    return castOf(amount, 'interval', p.spanFrom(start));
  }
  if (!unit) throw p.unexpected('a unit such as DAY');
  p.take();
  return intervalOf(p, amount, unit, p.spanFrom(start));
}

function writtenAmount(amount: Expression): string | undefined {
  if (amount.kind === 'string') return amount.value.trim();
  return amount.kind === 'number' ? amount.text : undefined;
}

function intervalOf(p: Parser, amount: Expression, unit: string, span: Span): Expression {
  const type = { name: 'interval', args: [], span };
  const literal = (value: string): Expression => ({
    kind: 'cast',
    operand: { kind: 'string', value, span },
    type,
    intervalUnit: unit,
    span,
  });
  const written = writtenAmount(amount);
  if (written === undefined) {
    const one = literal(unit === 'quarter' ? '3 month' : `1 ${unit}`);
    return { kind: 'operator', operator: '*', operands: [amount, one], intervalUnit: unit, span };
  }
  if (!(unit === 'second' ? /^[+-]?\d+(?:\.\d+)?$/ : /^[+-]?\d+$/).test(written)) {
    throw p.unsupported(
      'An INTERVAL with a unit after anything but a whole number',
      span,
      "Write it as INTERVAL '1.5 days'.",
    );
  }
  return literal(unit === 'quarter' ? `${3n * BigInt(written)} month` : `${written} ${unit}`);
}
