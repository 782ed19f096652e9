/** Where a real engine is known to mean something other than PostgreSQL by the same SQL. */
import type { SqlErrorCode } from '../../base/error.ts';
import type { Expr } from '../../plan/expression.ts';
import { callOf, castOf } from '../../sql/expressions/build.ts';
import type { OrderItem } from '../../sql/syntax.ts';
import type { SyntaxNode } from '../../sql/walk.ts';
import { BOOLEAN, DATE, DOUBLE, INTERVAL, NUMERIC, TEXT, TIMESTAMP } from '../../types/index.ts';
import type { SqlType } from '../../types/type.ts';
import type { RealEngine } from './model.ts';

export interface DialectDifference {
  readonly title: string;
  readonly explanation: string;
  /** These two rewrite a query so that our engine does as that one does. */
  readonly imitateOrder?: (item: OrderItem) => OrderItem;
  readonly imitate?: (node: SyntaxNode) => SyntaxNode;
  /** Our error, where that engine goes on. */
  readonly failure?: SqlErrorCode;
  /** These two only tell that the query has the feature. */
  readonly inSyntax?: (node: SyntaxNode) => boolean;
  readonly inPlan?: (expr: Expr) => boolean;
}

const WHOLE_TYPES = /^(?:(?:big|small)?int|integer|int[248])$/;

function withoutEscape(node: SyntaxNode): SyntaxNode {
  if (node.kind !== 'like' || node.escape) return node;
  return { ...node, escape: { kind: 'string', value: '', span: node.span } };
}

const calls =
  (names: string, ...types: SqlType[]) =>
  (expr: Expr): boolean =>
    expr.kind === 'call' &&
    names.split(' ').includes(expr.fn.name) &&
    (types.length === 0 || expr.fn.params.some((type) => types.includes(type)));

const printsAny =
  (...types: SqlType[]) =>
  (expr: Expr): boolean =>
    expr.kind === 'cast'
      ? expr.type === TEXT && types.includes(expr.operand.type)
      : calls('|| concat concat_ws', ...types)(expr);

const castsTo =
  (names: RegExp) =>
  (node: SyntaxNode): boolean =>
    node.kind === 'cast' && names.test(node.type.name);

/** The values that the expression compares with one another. */
function comparedIn(expr: Expr): readonly Expr[] {
  if (expr.kind === 'compare') return [expr.left, expr.right];
  return expr.kind === 'inList' ? [expr.operand, ...expr.items] : [];
}

const comparesLiteral =
  (...types: SqlType[]) =>
  (expr: Expr): boolean =>
    comparedIn(expr).some(({ kind, type }) => kind === 'literal' && types.includes(type));

const SQLITE: readonly DialectDifference[] = [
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
      node.right.kind === 'setOperation' &&
      node.right.operator === 'intersect',
  },
  {
    title: 'No date types',
    explanation:
      'SQLite keeps dates as text, and reads the year alone when it casts one or calculates with it.',
    inSyntax: (node) =>
      node.kind === 'cast' && node.operand.kind !== 'string' && castsTo(/^(date|timestamp)/)(node),
    inPlan: calls('+ -', DATE, TIMESTAMP, INTERVAL),
  },
  {
    title: 'Dates and booleans in quotes',
    explanation:
      "SQLite compares a quoted value as it is spelt: '2024-01-31 10:00' is not '2024-01-31 10:00:00', and 't' is not TRUE.",
    inPlan: comparesLiteral(DATE, TIMESTAMP, INTERVAL, BOOLEAN),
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
    inPlan: calls('%', NUMERIC),
  },
  {
    title: 'Values as text',
    explanation: "SQLite writes a boolean as 1 or 0, and drops a decimal's trailing zeros.",
    inPlan: printsAny(BOOLEAN, NUMERIC, DOUBLE),
  },
];

const DUCKDB: readonly DialectDifference[] = [
  {
    title: 'NULL order',
    explanation:
      'DuckDB puts NULL last in both directions, and PostgreSQL first under DESC. NULLS FIRST or NULLS LAST settles it.',
    imitateOrder: (item) => (item.nulls || !item.descending ? item : { ...item, nulls: 'last' }),
  },
  {
    title: 'Integer division',
    explanation:
      "DuckDB's / keeps the fraction, so 1 / 2 is 0.5. PostgreSQL gives 0, as DuckDB's // does.",
    imitate: (node) =>
      node.kind === 'operator' && node.operator === '/'
        ? {
            ...node,
            operands: [node.operands[0], castOf(node.operands[1], 'double precision', node.span)],
          }
        : node,
  },
  {
    title: 'Backslash in LIKE',
    explanation:
      'Without ESCAPE, a backslash is an ordinary character in DuckDB. In PostgreSQL it escapes.',
    imitate: withoutEscape,
  },
  {
    title: 'Division by zero',
    explanation: 'DuckDB gives Infinity or NaN for /, and NULL for %. PostgreSQL fails.',
    failure: 'division-by-zero',
  },
  {
    title: 'Row comparisons',
    explanation:
      'DuckDB takes a row for one value, inside which NULL equals NULL. PostgreSQL goes field by field, so a NULL can make the answer UNKNOWN.',
    inSyntax: (node) => node.kind === 'row',
  },
  {
    title: 'Regular expressions',
    explanation: "DuckDB's ~ must match the whole text, and PostgreSQL's any part of it.",
    inSyntax: (node) => node.kind === 'operator' && /^!?~$/.test(node.operator),
  },
  {
    title: 'Decimals without bounds',
    explanation:
      'A bare NUMERIC has three places in DuckDB, and as many as it needs in PostgreSQL.',
    inSyntax: (node) =>
      node.kind === 'cast' && node.type.args.length === 0 && castsTo(/^(numeric|decimal)$/)(node),
  },
  {
    title: 'Values as text',
    explanation:
      "DuckDB writes a whole double as 1.0, a decimal with all the places of its type, and in CONCAT a boolean as 'true', not 't'.",
    inPlan: printsAny(NUMERIC, DOUBLE, BOOLEAN),
  },
  {
    title: 'Fractions of a second',
    explanation: 'DuckDB extracts whole seconds, and PostgreSQL keeps the fraction.',
    inPlan: calls('extract date_part', TIMESTAMP, INTERVAL),
  },
];

const inBoth = (name: string): readonly DialectDifference[] => [
  {
    title: 'Substring positions',
    explanation: `${name} counts a negative position from the end of the text, and PostgreSQL does not.`,
    inPlan: calls('substr substring'),
  },
  {
    title: 'Rounding halves',
    explanation: `${name} rounds a double's half away from zero, and PostgreSQL to the even number.`,
    inPlan: calls('round', DOUBLE),
  },
];

export const DIALECT_DIFFERENCES: Readonly<Record<RealEngine, readonly DialectDifference[]>> = {
  postgres: [],
  duckdb: [...DUCKDB, ...inBoth('DuckDB')],
  sqlite: [...SQLITE, ...inBoth('SQLite')],
};
