import type { Expr } from '../../../plan/expression.ts';
import { callOf } from '../../../sql/expressions/build.ts';
import type { SyntaxNode } from '../../../sql/walk.ts';
import { BOOLEAN, DATE, DOUBLE, INTERVAL, NUMERIC, REAL, TIMESTAMP } from '../../../types/index.ts';
import type { SqlType } from '../../../types/type.ts';
import { calls, castsTo, printsAny, withoutEscape, type DialectDifference } from './difference.ts';

const WHOLE_TYPES = /^(?:(?:big|small)?int|integer|int[248])$/;
const ARITHMETIC = ['+', '-', '*', '/', '%'];
/** SQLite takes any other name of a type for NUMERIC. */
const NAMES_IT_KNOWS = /int(?!erval)|char|clob|text|blob|real|floa|doub|numeric|decimal/;
/** A literal of this form is sent as plain text, without its cast. */
const PLAIN_MOMENT = /^\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?$/;

const castsToBoolean = castsTo(/^bool(ean)?$/);
const castsToMoment = castsTo(/^(date|timestamp)/);

/** The values that the expression compares with one another. */
function comparedIn(expr: Expr): readonly Expr[] {
  if (expr.kind === 'compare') return [expr.left, expr.right];
  return expr.kind === 'inList' ? [expr.operand, ...expr.items] : [];
}

const comparesLiteral =
  (...types: SqlType[]) =>
  (expr: Expr): boolean =>
    comparedIn(expr).some(({ kind, type }) => kind === 'literal' && types.includes(type));

/** As in `a || b + c`. Parentheses would stand between an operand's edge and the whole's. */
function concatenatesArithmetic(node: SyntaxNode): boolean {
  if (node.kind !== 'operator' || node.operator !== '||') return false;
  return node.operands.some(
    (operand) =>
      operand.kind === 'operator' &&
      operand.operands.length === 2 &&
      ARITHMETIC.includes(operand.operator) &&
      (operand.span.start === node.span.start || operand.span.end === node.span.end),
  );
}

export const SQLITE: readonly DialectDifference[] = [
  {
    title: 'NULL order',
    explanation:
      'SQLite sorts NULL below every value, and PostgreSQL above. NULLS FIRST or NULLS LAST settles it.',
    imitateOrder: (item) =>
      item.nulls ? item : { ...item, nulls: item.descending ? 'last' : 'first' },
  },
  {
    title: 'Case in LIKE',
    explanation: "SQLite's LIKE ignores the case of ASCII letters, and PostgreSQL's does not.",
    imitate: (node) =>
      node.kind === 'like' && node.operator === 'like' ? { ...node, operator: 'ilike' } : node,
  },
  {
    title: 'Backslash in LIKE',
    explanation:
      'Without ESCAPE, a backslash is an ordinary character in SQLite. In PostgreSQL it escapes.',
    imitate: withoutEscape,
  },
  {
    title: 'Casts to integer',
    explanation: 'SQLite cuts the fraction off, and PostgreSQL rounds.',
    imitate: (node) =>
      node.kind === 'cast' && WHOLE_TYPES.test(node.type.name)
        ? { ...node, operand: callOf('trunc', [node.operand], node.span) }
        : node,
  },
  {
    title: 'Division by zero',
    explanation: 'SQLite gives NULL, and PostgreSQL fails.',
    failure: 'division-by-zero',
  },
  {
    title: 'Scalar subquery with several rows',
    explanation: 'SQLite takes the first row, and PostgreSQL fails.',
    failure: 'several-rows',
  },
  {
    title: 'Overflow',
    explanation:
      "SQLite's integers all have 64 bits and overflow into floating point. PostgreSQL fails.",
    failure: 'out-of-range',
  },
  {
    title: 'Casts that cannot fail',
    explanation:
      'SQLite reads as much of a text as looks like a number, or else 0. PostgreSQL fails.',
    failure: 'invalid-input',
  },
  {
    title: 'Precedence of INTERSECT',
    explanation:
      'SQLite applies set operations from left to right, and PostgreSQL does INTERSECT first.',
    inSyntax: (node) =>
      node.kind === 'setOperation' &&
      [...(node.middle ?? []), node.right].some(
        (side) => side.kind === 'setOperation' && side.operator === 'intersect',
      ),
  },
  {
    title: 'No date types',
    explanation:
      'SQLite keeps dates as text, and reads the year alone when it casts one or calculates with it.',
    inSyntax: (node) =>
      node.kind === 'cast' &&
      castsToMoment(node) &&
      !(node.operand.kind === 'string' && PLAIN_MOMENT.test(node.operand.value)),
    inPlan: calls('+ -', DATE, TIMESTAMP, INTERVAL),
  },
  {
    title: 'Dates and booleans in quotes',
    explanation:
      "SQLite compares a quoted value as it is spelt: '2024-01-31 10:00' is not '2024-01-31 10:00:00', and 't' is not TRUE.",
    inPlan: (expr, isInQuotes) =>
      (isInQuotes && expr.type === BOOLEAN) ||
      comparesLiteral(DATE, TIMESTAMP, INTERVAL, BOOLEAN)(expr),
  },
  {
    title: 'Numbers in quotes',
    explanation:
      "SQLite takes '1' for text, which equals no number, unless it meets a column of numbers.",
    inPlan: ({ type }, isInQuotes) => isInQuotes && type.category === 'number',
  },
  {
    title: 'No boolean type',
    explanation:
      "SQLite's cast to BOOLEAN is a cast to a number, so 'true' becomes 0 and 2 stays 2.",
    imitate: (node) =>
      node.kind === 'cast' &&
      castsToBoolean(node) &&
      node.operand.kind === 'string' &&
      !/\d/.test(node.operand.value)
        ? { kind: 'boolean', value: false, span: node.span }
        : node,
    inSyntax: castsToBoolean,
  },
  {
    title: 'Unknown types',
    explanation:
      'SQLite takes a type that it does not know, such as TIME, UUID or JSON, for a number, and casts to that.',
    inSyntax: (node) =>
      node.kind === 'cast' &&
      ![castsTo(NAMES_IT_KNOWS), castsToBoolean, castsToMoment].some((casts) => casts(node)),
  },
  {
    title: 'Special numbers',
    explanation: "SQLite reads 'NaN', 'Infinity' and '0x10' as 0.",
    inSyntax: (node) =>
      node.kind === 'cast' &&
      node.operand.kind === 'string' &&
      /^\s*[+-]?(?:nan|inf(?:inity)?|0[xob]\w+)\s*$/i.test(node.operand.value),
  },
  {
    title: 'Precedence of ||',
    explanation:
      "SQLite concatenates before it calculates, so 'a' || 1 + 2 adds 2 to 'a1'. PostgreSQL calculates first.",
    inSyntax: concatenatesArithmetic,
  },
  {
    title: 'Rounded integers',
    explanation:
      "SQLite's FLOOR, CEIL and TRUNC leave an integer an integer, so dividing it drops the fraction.",
    inPlan: (expr) =>
      expr.kind === 'call' &&
      expr.fn.name === '/' &&
      expr.args.some(calls('floor ceil ceiling trunc')),
  },
  {
    title: 'Shifts',
    explanation: "SQLite shifts 64 bits, and PostgreSQL only an integer's 32.",
    inPlan: calls('<< >>'),
  },
  {
    title: 'No real result',
    explanation:
      'SQLite gives NULL or infinity for the likes of sqrt(-1), ln(0) and asin(2). PostgreSQL fails.',
    failure: 'no-real-result',
  },
  {
    title: 'Negative counts',
    explanation:
      'SQLite takes a negative LIMIT or OFFSET for none, and a negative length for the characters before. PostgreSQL fails.',
    failure: 'invalid-count',
  },
  {
    title: 'No single precision',
    explanation: "SQLite's REAL is a double, and PostgreSQL's keeps about seven digits.",
    inPlan: ({ type }) => type === REAL,
  },
  {
    title: 'Case beyond ASCII',
    explanation: "SQLite's UPPER and LOWER change only the letters from A to Z.",
    inPlan: calls('upper lower'),
  },
  {
    title: 'No exact decimals',
    explanation:
      'SQLite calculates decimals in floating point. A cast to NUMERIC does not round, and leaves an integer an integer.',
    inSyntax: castsTo(/^(numeric|decimal)$/),
    inPlan: calls('+ - * / round', NUMERIC),
  },
  {
    title: 'Remainders',
    explanation: 'SQLite turns both sides of % into integers first.',
    imitate: (node) =>
      node.kind === 'operator' && node.operator === '%'
        ? {
            ...node,
            operands: node.operands.map((operand) => callOf('trunc', [operand], node.span)),
          }
        : node,
    inPlan: calls('%', NUMERIC, DOUBLE),
  },
  {
    title: 'Values as text',
    explanation: "SQLite writes a boolean as 1 or 0, and drops a decimal's trailing zeros.",
    inPlan: printsAny(BOOLEAN, NUMERIC, DOUBLE),
  },
];
