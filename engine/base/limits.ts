import { SqlError, type Span } from './error.ts';
import { numeral } from './wording.ts';

/** Hard limits, as docs/sql.md states them. A run's budget is in execute/budget.ts. */
export const LIMITS = {
  scriptCharacters: 150_000_000,
  /** Of the syntax tree, chains such as `a + a + ...` included, since later passes recurse. */
  nesting: 300,
  /** Operators and expressions in one plan, after views and CTEs are expanded. */
  planSize: 1_000_000,
  planOperators: 5_000,
  tableRows: 10_000_000,
  /** Those that the setup later deletes count too. */
  setupCells: 50_000_000,
  columns: 1_600,
  groupingSets: 4_096,
  textCharacters: 16_000_000,
  likeSteps: 100_000_000,
  regexSteps: 200_000_000,
} as const;

const NAMES: Record<keyof typeof LIMITS, string> = {
  scriptCharacters: 'characters in a script',
  nesting: 'levels of nesting',
  planSize: 'expressions in a plan',
  planOperators: 'operators in a plan',
  tableRows: 'rows in a table',
  setupCells: 'cells stored by one setup',
  columns: 'columns',
  groupingSets: 'grouping sets',
  textCharacters: 'characters in a text value',
  likeSteps: 'steps in one LIKE match',
  regexSteps: 'steps in finding all matches of a regular expression',
};

export function checkLimit(limit: keyof typeof LIMITS, amount: number, span?: Span): void {
  if (amount <= LIMITS[limit]) return;
  const most = numeral(LIMITS[limit]);
  throw new SqlError('limit', `This is past the limit of ${most} ${NAMES[limit]}.`, span);
}

/** Firefox has a class of its own for this. Elsewhere only the words tell it from other RangeErrors. */
export function isStackOverflow(error: unknown): boolean {
  if (error instanceof RangeError) return /call stack/i.test(error.message);
  return error instanceof Error && error.name === 'InternalError';
}

/** Of a proof, in rows a table. */
export const LARGEST_BOUND = 8;
