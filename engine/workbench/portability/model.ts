/** What "Is this portable?" finds. All of it is plain data. */
import type { Span } from '../../base/error.ts';
import type { Outcome } from '../../database/report.ts';
import type { DialectName } from '../../dialects/names.ts';

/** A part of the query that two dialects take differently. */
export interface Parting {
  readonly kind: 'failure' | 'value' | 'null order' | 'collation' | 'nullability';
  readonly sql: string;
  readonly span: Span;
  /** What it does in each, as in "gives 3". */
  readonly first: string;
  readonly second: string;
}

/**
 * How an answer stands to that of the query's own dialect. With `open`, the rows differ, but SQL
 * allows several answers. With `unknown`, one of the two is beyond our imitation or our budget.
 */
export type Standing = 'same' | 'rows' | 'nullability' | 'open' | 'fails' | 'unknown';

export interface DialectAnswer {
  readonly dialect: DialectName;
  readonly standing: Standing;
  /** With its first rows. It has no columns where the query cannot be planned. */
  readonly outcome: Outcome;
  /** The same tables in that engine's spelling, where it cannot read the setup as it stands. */
  readonly respeltSetup?: string;
  readonly remarks: readonly string[];
}

export interface Portability {
  readonly headline: string;
  /** The query's own dialect comes first. */
  readonly answers: readonly DialectAnswer[];
  readonly partings: readonly Readonly<{ sql: string; span: Span; sentence: string }>[];
}
