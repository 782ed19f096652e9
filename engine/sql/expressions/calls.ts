/** Function calls, with the clauses of aggregates and window functions. */
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import type { Call, Expression, Name } from '../syntax.ts';
import { asOneValue, opaqueOf } from './build.ts';
import { withDatePart } from './dateParts.ts';
import { parseStringLiteral } from './literals.ts';
import { atQuery } from './parentheses.ts';
import { parseOrderBy, parseWindowSpec } from './window.ts';

/** For these, WITHIN GROUP is only another place to write the ORDER BY. */
const COLLECTORS = wordSet('listagg string_agg array_agg arrayagg');

/** In their arguments `x -> ...` is a lambda, and elsewhere it reads JSON. */
const TAKES_LAMBDA =
  /^(?:(?:list|array|map)_?)?(?:transform(?:_keys|_values)?|filter|reduce|aggregate|apply|map|exists|forall|zip_with|sort|(?:any|all|none)_match)$/;

/** The first words of the clauses that only some dialect's functions have. */
const ODD_CLAUSES = wordSet(
  'limit having using as on returning value absent null passing columns with without default to :',
);

/** What a call has that we read but cannot run, such as "A named argument". */
type Oddities = string[];

function atLambda(p: Parser): boolean {
  if (!p.at('(')) return p.atName() && (p.peek().key === '->' || p.peek(2).key === '->');
  let distance = 1;
  while (p.atName(distance) || p.peek(distance).key === ',') distance++;
  return p.peek(distance).key === ')' && p.peek(distance + 1).key === '->';
}

/** Its body reads its own variables, so it is not bound. */
function parseLambda(p: Parser): Expression {
  const { start } = p.token;
  while (!p.accept('->')) p.skip();
  p.expression();
  return opaqueOf('A lambda', 'lambda', [], p.spanFrom(start));
}

function parseArgument(p: Parser, name: Name, oddities: Oddities): Expression {
  if ((p.atKind('word') || p.atName()) && ['=>', ':='].includes(p.peek().key)) {
    oddities.push('A call with a named argument');
    p.take();
    p.take();
  } else if (p.at('variadic') && p.peek().kind === 'word') {
    oddities.push(`A call with ${p.take().key.toUpperCase()}`);
  }
  if (TAKES_LAMBDA.test(name.text) && atLambda(p)) return parseLambda(p);
  const { start } = p.token;
  if (!atQuery(p) || p.at('from')) return p.expression();
  return { kind: 'subquery', query: asOneValue(p.query()), span: p.spanFrom(start) };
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

function skipInnerClauses(p: Parser, name: Name, oddities: Oddities): void {
  if (!ODD_CLAUSES.has(p.token.key)) return;
  oddities.push(`${p.token.key.toUpperCase()} inside a call of ${name.text}`);
  while (!p.at(')') && !p.atStatementEnd()) p.skip();
}

function skipOuterClauses(p: Parser, oddities: Oddities): void {
  if (p.at('keep', '(') && p.accept('keep')) {
    oddities.push('A call with KEEP');
    p.skip();
  }
  const isFromEnd = p.at('from', 'first') || p.at('from', 'last');
  if (isFromEnd && ['over', 'ignore', 'respect'].includes(p.peek(2).key)) {
    p.take();
    if (p.take().key === 'last') oddities.push('A call with FROM LAST');
  }
}

/** Reads from the opening parenthesis. `start` is where the possibly qualified name began. */
export function parseCall(p: Parser, name: Name, start: number): Call {
  const oddities: Oddities = p.declared.functions.has(name.text)
    ? [`The function ${name.text}`]
    : [];
  const parseArguments = (): Expression[] => p.list(() => parseArgument(p, name, oddities));
  p.expect('(');
  const distinct = p.acceptAny('distinct', 'all') === 'distinct';
  const star = p.at('*', ')') && p.accept('*');
  const args = star || (p.at(')') && !distinct) ? [] : withDatePart(name.text, parseArguments());
  // BigQuery's `date(y, m, d)` and SQLite's `date(d, '+1 day')` are no casts.
  if (name.text === 'date' && args.length > 1) oddities.push('date with several arguments');
  let ignoreNulls = parseNullTreatment(p);
  let orderBy = parseOrderBy(p);
  ignoreNulls ??= parseNullTreatment(p);
  const hasSeparator = p.accept('separator');
  if (hasSeparator) args.push(parseStringLiteral(p));
  skipInnerClauses(p, name, oddities);
  p.expect(')');

  if (p.at('(')) {
    oddities.push('A function with two lists of arguments');
    args.push(...p.parenthesised(parseArguments));
  }
  const isWithinGroup = orderBy.length === 0 && p.accept('within', 'group');
  if (isWithinGroup) orderBy = p.parenthesised(() => parseOrderBy(p));
  const withinGroup = isWithinGroup && !COLLECTORS.has(name.text);
  skipOuterClauses(p, oddities);
  const filter = parseFilter(p);
  // In `array_agg(f(x) IGNORE NULLS)` the words are the outer call's.
  if (p.atAny('ignore', 'respect') && !['order', 'limit', 'having', ')'].includes(p.peek(2).key)) {
    ignoreNulls ??= parseNullTreatment(p);
  }
  const over = p.accept('over') ? parseWindowSpec(p) : undefined;
  return {
    kind: 'call',
    name,
    args,
    ...(star && { star }),
    ...(distinct && { distinct }),
    ...(orderBy.length > 0 && { orderBy }),
    ...(withinGroup && { withinGroup }),
    ...(filter && { filter }),
    ...(ignoreNulls && { ignoreNulls }),
    ...(hasSeparator && { hasSeparator }),
    ...(over && { over }),
    ...(oddities.length > 0 && { unrunnable: oddities[0] }),
    span: p.spanFrom(start),
  };
}
