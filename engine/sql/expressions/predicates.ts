/** The operators that give a truth value. Each is read from its first token. */
import type { Parser } from '../cursor.ts';
import { wordSet } from '../keywords.ts';
import { parseTableQuery, queryOf, selectAll } from '../queries/tables.ts';
import type { ComparisonOperator, Expression } from '../syntax.ts';
import { rowItems } from '../walk.ts';
import { callOf, negatedIf, opaqueOf, opaqueTest } from './build.ts';
import { atParameter, parseParameter } from './parameters.ts';
import { parseQueryOrList } from './parentheses.ts';
import { POWER, powerOf } from './precedence.ts';

export const COMPARISONS = new Map<string, ComparisonOperator>([
  ['=', '='],
  ['==', '='],
  ['<>', '<>'],
  ['!=', '<>'],
  ['^=', '<>'],
  ['<', '<'],
  ['<=', '<='],
  ['!>', '<='],
  ['>', '>'],
  ['>=', '>='],
  ['!<', '>='],
]);

/** The words that may come after an infix NOT. */
export const MEMBERSHIP_WORDS = wordSet('in between like ilike similar regexp rlike glob');

const OPAQUE_TESTS = wordSet('json document normalized nfc nfd nfkc nfkd nan');

export function atQuantifier(p: Parser): boolean {
  return p.atAny('any', 'some', 'all') && ['(', 'unnest'].includes(p.peek().key);
}

/** ANY or ALL after an operator that is no comparison, as in `LIKE ANY ('a%', 'b%')`. */
export function parseQuantifiedTest(
  p: Parser,
  operator: string,
  operand: Expression,
  start: number,
): Expression {
  const words = `${operator} ${p.take().key}`;
  const source = p.expression(POWER.other);
  const items: readonly Expression[] =
    source.kind === 'subquery' ? [{ ...source, kind: 'arrayQuery' }] : rowItems(source);
  if (p.accept('escape')) p.expression(POWER.membership);
  return opaqueTest(words, [operand, ...items], p.spanFrom(start));
}

export function parseComparison(
  p: Parser,
  left: Expression,
  start: number,
  operator: ComparisonOperator,
): Expression {
  if (left.kind === 'comparison' && left.span.end === p.end) {
    p.note(p.token, 'comparison-chain');
  }
  const floor = powerOf(p, POWER.comparison);
  p.take();
  if (!atQuantifier(p)) {
    return {
      kind: 'comparison',
      operator,
      left,
      right: p.expression(floor),
      span: p.spanFrom(start),
    };
  }
  const quantifier = p.take().key === 'all' ? 'all' : 'any';
  const from = p.token.start;
  const inner = parseQueryOrList(p);
  const span = p.spanFrom(start);
  if (!Array.isArray(inner)) {
    return { kind: 'quantified', operand: left, operator, quantifier, source: inner, span };
  }
  const source: Expression =
    inner.length === 1 ? inner[0] : { kind: 'array', items: inner, span: p.spanFrom(from) };
  return { kind: 'quantified', operand: left, operator, quantifier, source, span };
}

const TIGHTER_THAN_IS = wordSet('+ - * / % || & | << >> < <= > >=');

export function parseIs(p: Parser, operand: Expression, start: number): Expression {
  const word = p.take().key;
  if (word !== 'is') {
    if (word === 'not') p.expect('null');
    return {
      kind: 'is',
      operand,
      test: 'null',
      negated: word !== 'isnull',
      span: p.spanFrom(start),
    };
  }
  const negated = p.accept('not');
  // Where IS compares any two values, `x IS NULL + 1` is `x IS (NULL + 1)`.
  const goesOn =
    p.grammar?.ownReadings.has('is-between-values') && TIGHTER_THAN_IS.has(p.peek().key);
  const test = goesOn ? undefined : p.acceptAny('null', 'true', 'false', 'unknown');
  if (test) return { kind: 'is', operand, test, negated, span: p.spanFrom(start) };
  if (p.accept('distinct')) {
    p.expect('from');
    return {
      kind: 'distinctFrom',
      negated,
      left: operand,
      right: p.expression(POWER.is),
      span: p.spanFrom(start),
    };
  }
  if (OPAQUE_TESTS.has(p.token.key)) {
    const words = `is ${p.take().key}`;
    p.acceptAny('normalized', 'value', 'scalar', 'array', 'object');
    return negatedIf(negated, opaqueTest(words, [operand], p.spanFrom(start)));
  }
  if (p.at('of')) throw p.unsupported('IS OF');
  if (p.atStatementEnd() || /^n(?:ul|ulll|ill?|lul)$/.test(p.token.key)) {
    throw p.unexpected('NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM');
  }
  const right = p.expression(POWER.comparison);
  const span = p.spanFrom(start);
  p.note(span, 'is-between-values');
  return { kind: 'distinctFrom', negated: !negated, left: operand, right, span };
}

function parseIn(p: Parser, operand: Expression, start: number, negated: boolean): Expression {
  if (p.accept('(', ')')) {
    const span = p.spanFrom(start);
    p.note(span, 'empty-in-list');
    return { kind: 'boolean', value: negated, span };
  }
  if (atParameter(p)) {
    const items = [{ ...parseParameter(p), isList: true }];
    return { kind: 'inList', operand, items, negated, span: p.spanFrom(start) };
  }
  if (p.at('[') || p.atKind('macro') || (p.atName() && p.peek().key === '(')) {
    const list = p.expression(POWER.other);
    const span = p.spanFrom(start);
    if (list.kind !== 'call' || list.name.text !== 'unnest') {
      const test = opaqueOf('IN without parentheses', 'in', [operand, list], span, 'boolean');
      return negatedIf(negated, test);
    }
    const query = queryOf(
      selectAll({ kind: 'function', call: list, ordinality: false, span: list.span }),
    );
    return { kind: 'inQuery', operand, query, negated, span };
  }
  if (p.atName()) {
    const query = queryOf(parseTableQuery(p, p.token.start));
    return { kind: 'inQuery', operand, query, negated, span: p.spanFrom(start) };
  }
  const inner = parseQueryOrList(p);
  const span = p.spanFrom(start);
  return Array.isArray(inner)
    ? { kind: 'inList', operand, items: inner, negated, span }
    : { kind: 'inQuery', operand, query: inner, negated, span };
}

function parseBetween(p: Parser, operand: Expression, start: number, negated: boolean): Expression {
  const symmetric = p.acceptAny('symmetric', 'asymmetric') === 'symmetric';
  const low = p.expression(POWER.not);
  p.expect('and');
  const high = p.expression(POWER.membership);
  return { kind: 'between', operand, low, high, negated, symmetric, span: p.spanFrom(start) };
}

export function parseMembership(p: Parser, operand: Expression, start: number): Expression {
  p.accept('global');
  const negated = p.accept('not');
  const word = p.take();
  switch (word.key) {
    case 'in':
      return parseIn(p, operand, start, negated);
    case 'between':
      return parseBetween(p, operand, start, negated);
    case 'like':
    case 'ilike': {
      if (atQuantifier(p)) {
        return parseQuantifiedTest(p, negated ? `not ${word.key}` : word.key, operand, start);
      }
      const pattern = p.expression(POWER.membership);
      const escape = p.accept('escape') ? p.expression(POWER.membership) : undefined;
      return {
        kind: 'like',
        operator: word.key,
        operand,
        pattern,
        escape,
        negated,
        span: p.spanFrom(start),
      };
    }
    case 'regexp':
    case 'rlike': {
      p.note(word, 'regexp', word.key.toUpperCase());
      const operands = [operand, p.expression(POWER.membership)];
      return negatedIf(negated, {
        kind: 'operator',
        operator: '~',
        operands,
        span: p.spanFrom(start),
      });
    }
    default: {
      if (word.key === 'similar') p.expect('to');
      const operands = [operand, p.expression(POWER.membership)];
      if (p.accept('escape')) operands.push(p.expression(POWER.membership));
      if (word.key === 'glob' && p.grammar?.hasGlob) {
        return negatedIf(negated, callOf('glob', operands.toReversed(), p.spanFrom(start)));
      }
      const words = word.key === 'similar' ? 'similar to' : word.key;
      return negatedIf(negated, opaqueTest(words, operands, p.spanFrom(start)));
    }
  }
}
