import { castOf } from '../../../sql/expressions/build.ts';
import {
  BOOLEAN,
  DOUBLE,
  INTERVAL,
  NUMERIC,
  REAL,
  TEXT,
  TIME,
  TIMESTAMP,
} from '../../../types/index.ts';
import { calls, castsTo, printsAny, withoutEscape, type DialectDifference } from './difference.ts';

export const DUCKDB: readonly DialectDifference[] = [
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
    inPlan: calls('extract date_part', TIMESTAMP, TIME, INTERVAL),
  },
  {
    title: 'Intervals and arrays as text',
    explanation: "DuckDB writes '1 month' and '[1, 2]', and PostgreSQL '1 mon' and '{1,2}'.",
    inPlan: (expr) =>
      printsAny(INTERVAL)(expr) ||
      (expr.kind === 'cast' && expr.type === TEXT && expr.operand.type.element !== undefined),
  },
  {
    title: 'Array positions',
    explanation:
      'DuckDB counts a negative position from the end of an array. PostgreSQL gives NULL.',
    inSyntax: (node) => node.kind === 'subscript',
  },
  {
    title: 'NULL in a concatenation',
    explanation:
      'DuckDB gives NULL for an array || NULL, and for string_agg with a NULL separator. PostgreSQL skips the NULL.',
    inSyntax: (node) =>
      node.kind === 'call' && node.name.text === 'string_agg' && node.args.at(1)?.kind === 'null',
    inPlan: (expr) => calls('||')(expr) && expr.type.element !== undefined,
  },
  {
    title: 'Single precision',
    explanation:
      'Where a REAL meets an integer or a decimal, DuckDB calculates in REAL, and PostgreSQL in doubles.',
    inPlan: (expr) => expr.kind === 'cast' && expr.operand.type === REAL && expr.type === DOUBLE,
  },
  {
    title: 'Overflow',
    explanation: 'DuckDB lets a double overflow into Infinity. PostgreSQL fails.',
    failure: 'out-of-range',
    inPlan: calls('+ - * / ^ power pow exp', DOUBLE),
  },
  {
    title: 'No real result',
    explanation:
      'DuckDB gives NaN or Infinity for power(-8, 0.5) and power(0, -1). PostgreSQL fails.',
    failure: 'no-real-result',
    inPlan: calls('^ power pow'),
  },
  {
    title: 'Counts out of range',
    explanation:
      'DuckDB answers for a negative length in substr, and for 0 in split_part or nth_value. PostgreSQL fails.',
    failure: 'invalid-count',
  },
];
