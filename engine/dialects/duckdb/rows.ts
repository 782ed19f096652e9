/** To DuckDB a row is a struct: one value, never NULL itself, in which NULL is the greatest part. */
import type { Span } from '../../base/error.ts';
import { negatedIf, opaqueOf } from '../../sql/expressions/build.ts';
import type { ComparisonOperator, Expression, Query } from '../../sql/syntax.ts';
import { allOf, anyOf, comparison, isNull } from '../rewriting.ts';

type Row = Extract<Expression, { kind: 'row' }>;

function unknownTest(words: string, parts: readonly Expression[], span: Span): Expression {
  return opaqueOf(`DuckDB's ${words} of such a row`, words, parts, span, 'boolean');
}

function same(left: Expression, right: Expression, span: Span): Expression {
  return { kind: 'distinctFrom', negated: true, left, right, span };
}

function isBefore(
  left: readonly Expression[],
  right: readonly Expression[],
  span: Span,
): Expression {
  const [[a, ...restA], [b, ...restB]] = [left, right];
  const operand = comparison('<', a, b, span);
  const isLess: Expression = { kind: 'is', operand, test: 'true', negated: false, span };
  const isLessThanNull = allOf([isNull(a, true), isNull(b)], span);
  const later =
    restA.length > 0 ? [allOf([same(a, b, span), isBefore(restA, restB, span)], span)] : [];
  return anyOf([isLess, isLessThanNull, ...later], span);
}

function compared(
  operator: ComparisonOperator,
  left: Expression,
  right: Expression,
  span: Span,
): Expression {
  if (left.kind !== 'row' || right.kind !== 'row' || !arePaired(left, right)) {
    return unknownTest(
      operator,
      [left, right].flatMap((side) => (side.kind === 'row' ? side.items : [])),
      span,
    );
  }
  if (operator === '=' || operator === '<>') {
    return negatedIf(operator === '<>', same(left, right, span));
  }
  const [low, high] = operator === '<' || operator === '>=' ? [left, right] : [right, left];
  return negatedIf(operator.endsWith('='), isBefore(low.items, high.items, span));
}

function arePaired(left: Row, right: Row): boolean {
  const isFlat = [...left.items, ...right.items].every(
    ({ kind }) => kind !== 'star' && kind !== 'row',
  );
  return isFlat && left.items.length === right.items.length && left.items.length > 0;
}

function hasRowWithNull(query: Query, width: number, span: Span): Expression {
  const nameOf = (text: string) => ({ text, doubleQuoted: true, span });
  const columns = Array.from({ length: width }, (_, i) => nameOf(`part${i + 1}`));
  const from = {
    kind: 'derived',
    query,
    lateral: false,
    alias: { name: nameOf('candidate'), columns },
    span,
  } as const;
  const where = anyOf(
    columns.map((name) => isNull({ kind: 'name', parts: [name], span })),
    span,
  );
  const items = [{ expression: { kind: 'null', span }, span }] as const;
  const body = { kind: 'select', distinct: false, items, from, where, windows: [], span } as const;
  return { kind: 'exists', query: { kind: 'query', body, orderBy: [], span }, span };
}

/** Without a match, any NULL on either side makes it UNKNOWN, even in a row that plainly differs. */
function isAmong(operand: Row, query: Query, span: Span): Expression {
  const matches: Expression = { kind: 'inQuery', operand, query, negated: false, span };
  const probeHasNull = anyOf(
    operand.items.map((item) => isNull(item)),
    span,
  );
  const meetsNull = anyOf(
    [
      allOf([probeHasNull, { kind: 'exists', query, span }], span),
      hasRowWithNull(query, operand.items.length, span),
    ],
    span,
  );
  rewritten.add(matches);
  return anyOf([matches, allOf([meetsNull, { kind: 'null', span }], span)], span);
}

/** The tests that a rewrite has put in, which mean what they mean in PostgreSQL. */
const rewritten = new WeakSet<Expression>();

export function rewriteRowTest(syntax: Expression): Expression | undefined {
  const { span } = syntax;
  if (syntax.kind === 'comparison') {
    const { operator, left, right } = syntax;
    const isOfRows = [left, right].some(({ kind }) => kind === 'row');
    const hasNull = [left, right].some(({ kind }) => kind === 'null');
    return isOfRows && !hasNull ? compared(operator, left, right, span) : undefined;
  }
  if (!('operand' in syntax) || syntax.operand?.kind !== 'row' || rewritten.has(syntax)) {
    return undefined;
  }
  const { operand } = syntax;
  switch (syntax.kind) {
    case 'is':
      return syntax.test === 'null' ? { kind: 'boolean', value: syntax.negated, span } : undefined;
    case 'between': {
      const ends = [
        comparison('>=', operand, syntax.low, span),
        comparison('<=', operand, syntax.high, span),
      ];
      return negatedIf(syntax.negated, allOf(ends, span));
    }
    case 'inList':
      return negatedIf(
        syntax.negated,
        anyOf(
          syntax.items.map((item) => comparison('=', operand, item, span)),
          span,
        ),
      );
    case 'inQuery':
      return negatedIf(syntax.negated, isAmong(operand, syntax.query, span));
    case 'quantified': {
      const { operator, quantifier, source } = syntax;
      const isMembership = operator === (quantifier === 'any' ? '=' : '<>');
      return isMembership && source.kind === 'query'
        ? negatedIf(quantifier === 'all', isAmong(operand, source, span))
        : unknownTest(`${operator} ${quantifier.toUpperCase()}`, operand.items, span);
    }
    default:
      return undefined;
  }
}
