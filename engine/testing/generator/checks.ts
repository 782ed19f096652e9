/** CHECKs on the columns `a` and `b`, each with its meaning, so that rows can be held to it. */

type Cell = number | null;

export interface Check {
  readonly sql: string;
  /** Also where it is UNKNOWN. */
  readonly passes: (a: Cell, b: Cell) => boolean;
}

/** Some say nothing of NULL, though they seem to. */
export const CHECKS: readonly Check[] = [
  { sql: 'b IS NOT NULL', passes: (_, b) => b !== null },
  { sql: 'a IS NOT NULL OR b IS NOT NULL', passes: (a, b) => a !== null || b !== null },
  { sql: '(a IS NULL) = (b IS NULL)', passes: (a, b) => (a === null) === (b === null) },
  { sql: 'num_nonnulls(a, b) = 1', passes: (a, b) => (a === null) !== (b === null) },
  { sql: 'a <> 1 OR b IS NOT NULL', passes: (a, b) => a !== 1 || b !== null },
  { sql: 'COALESCE(b, -1) >= 0', passes: (_, b) => (b ?? -1) >= 0 },
  { sql: 'b >= 0', passes: (_, b) => b === null || b >= 0 },
  { sql: 'b IN (1, 2)', passes: (_, b) => b === null || b === 1 || b === 2 },
  { sql: 'a > 1 OR b > 1', passes: (a, b) => a === null || b === null || a > 1 || b > 1 },
];

/** The number that a literal of a row stands for. */
export function cellOf(literal: string): Cell {
  return literal === 'NULL' ? null : Number(literal.replace(/[()]/g, ''));
}
