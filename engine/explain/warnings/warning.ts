import type { Span } from '../../base/error.ts';
import { groupBy } from '../../base/groups.ts';

/** The traps, surest first. Users' files name these codes, so none may ever change. */
export const WARNING_CODES = [
  'null-comparison',
  'case-when-null',
  'null-in-list',
  'not-in-subquery',
  'undone-outer-join',
  'anti-join-on-nullable',
  'padded-count',
  'null-sorts-first',
  'null-in-sum',
  'null-not-in',
  'not-equal',
  'negated-null',
  'null-concatenation',
] as const;

export type WarningCode = (typeof WARNING_CODES)[number];

export interface Fix {
  readonly title: string;
  /** The whole query, with the fix made. */
  readonly query: string;
}

/** A NULL trap that the query and the schema show, whatever the rows are. */
export interface Warning {
  readonly code: WarningCode;
  readonly span: Span;
  readonly message: string;
  readonly fixes: readonly Fix[];
  /** The trap is that a condition drops an outer join's padded rows. */
  readonly undoesJoin?: true;
  /** It is a trap only if a drafted table's guessed NULLs or keys are the real ones. */
  readonly assumed?: true;
}

/** The warnings of each trap together, in the order given. */
export function groupRepeats(warnings: readonly Warning[]): Warning[][] {
  return [...groupBy(warnings, ({ code, assumed }) => `${code} ${assumed}`).values()];
}
