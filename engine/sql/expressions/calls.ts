/** Function calls, with the clauses of aggregates and window functions. */
import type { Parser } from '../cursor.ts';
import { TIME_UNITS, wordSet } from '../keywords.ts';
import type { Call, Expression, Name } from '../syntax.ts';
import { atQuery } from './parentheses.ts';
import { parseStringLiteral } from './literals.ts';
import { parseOrderBy, parseWindowSpec } from './window.ts';

/** Their first argument may be a bare unit, as in `DATEADD(day, 1, d)`. */
const UNIT_FIRST = wordSet(
  'dateadd datediff datepart datename datetrunc timestampadd timestampdiff',
);

/** For these, WITHIN GROUP is only another place to write the ORDER BY. */
const JOINS_TEXT = wordSet('listagg string_agg');

function parseArguments(p: Parser, name: Name): Expression[] {
  const args = p.list(() => parseArgument(p));
  const [first] = args;
  const isTwoDates = name.text === 'datediff' && args.length === 2;
  if (!UNIT_FIRST.has(name.text) || isTwoDates || first.kind !== 'name') return args;
  const unit = first.parts[0].text;
  return first.parts.length === 1 && TIME_UNITS.has(unit)
    ? args.with(0, { kind: 'string', value: unit, span: first.span })
    : args;
}

function parseArgument(p: Parser): Expression {
  const { start } = p.token;
  if (p.atName() && ['=>', ':='].includes(p.peek().key)) throw p.unsupported('A named argument');
  if (p.at('variadic') && p.peek().kind === 'word') throw p.unsupported('VARIADIC');
  if (!atQuery(p) || p.at('from')) return p.expression();
  return { kind: 'subquery', query: p.query(), span: p.spanFrom(start) };
}

function parseNullTreatment(p: Parser): boolean | undefined {
  if (p.accept('ignore', 'nulls')) return true;
  return p.accept('respect', 'nulls') ? false : undefined;
}

function parseFilter(p: Parser): Expression | undefined {
  if (!p.accept('filter', '(')) return undefined;
  p.accept('where');
  const condition = p.expression();
  p.expect(')');
  return condition;
}

function refuseCallClauses(p: Parser): void {
  if (p.at('within', 'group')) {
    throw p.unsupported('WITHIN GROUP', { start: p.token.start, end: p.peek().end });
  }
  if (p.at('keep', '(')) throw p.unsupported('KEEP');
  if (p.at('(')) throw p.unsupported('A function with two lists of arguments');
  if (
    (p.at('from', 'first') || p.at('from', 'last')) &&
    ['over', 'ignore', 'respect'].includes(p.peek(2).key)
  ) {
    throw p.unsupported('FROM FIRST or FROM LAST');
  }
}

/** Reads from the opening parenthesis. `start` is where the possibly qualified name began. */
export function parseCall(p: Parser, name: Name, start: number): Call {
  p.expect('(');
  const distinct = p.acceptAny('distinct', 'all') === 'distinct';
  const star = p.at('*', ')') && p.accept('*');
  const args = star || (p.at(')') && !distinct) ? [] : parseArguments(p, name);
  let ignoreNulls = parseNullTreatment(p);
  let orderBy = parseOrderBy(p);
  ignoreNulls ??= parseNullTreatment(p);
  if (p.accept('separator')) args.push(parseStringLiteral(p));
  if (p.atAny('limit', 'having', 'using', 'as', 'on')) {
    throw p.unsupported(`${p.token.key.toUpperCase()} inside a call of ${name.text}`);
  }
  p.expect(')');

  if (JOINS_TEXT.has(name.text) && orderBy.length === 0 && p.accept('within', 'group')) {
    orderBy = p.parenthesised(() => parseOrderBy(p));
  }
  refuseCallClauses(p);
  const filter = parseFilter(p);
  ignoreNulls ??= parseNullTreatment(p);
  const over = p.accept('over') ? parseWindowSpec(p) : undefined;
  return {
    kind: 'call',
    name,
    args,
    ...(star && { star }),
    ...(distinct && { distinct }),
    ...(orderBy.length > 0 && { orderBy }),
    ...(filter && { filter }),
    ...(ignoreNulls && { ignoreNulls }),
    ...(over && { over }),
    span: p.spanFrom(start),
  };
}
