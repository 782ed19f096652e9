import { castOf } from '../../../sql/expressions/build.ts';
import { DOUBLE } from '../../../types/index.ts';
import type { RealEngine } from '../model.ts';
import { calls, castsTo, type DialectDifference } from './difference.ts';
import { DUCKDB } from './duckdb.ts';
import { SQLITE } from './sqlite.ts';

const BOUNDED_TEXT = /^(?:n?varchar|n?char|bpchar|character|character varying)$/;

const inBoth = (name: string): readonly DialectDifference[] => [
  {
    title: 'Lengths of text',
    explanation: `${name} ignores the length of VARCHAR and CHAR. PostgreSQL cuts the text to it, and pads a CHAR.`,
    imitate: (node) =>
      node.kind === 'cast' && castsTo(BOUNDED_TEXT)(node)
        ? castOf(node.operand, 'text', node.span)
        : node,
  },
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
