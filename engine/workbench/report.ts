/** What the page and the command are told of a scenario: its analysis, or why there is none. */
import type { Span, SqlErrorKind } from '../base/error.ts';
import type { Analysis, Noted, ParameterReport, ResultColumn } from '../database/report.ts';

/** What a scenario takes besides its SQL. A parameter's type is known once the query is planned. */
export interface Inputs {
  readonly parameters: readonly (Omit<ParameterReport, 'type'> & { readonly type?: string })[];
  /** What the clock showed, if anything read it. */
  readonly now?: string;
}

export interface Problem {
  readonly source: 'setup' | 'query';
  readonly kind: SqlErrorKind;
  readonly message: string;
  readonly span?: Span;
}

export interface TableSummary {
  readonly name: string;
  readonly columns: readonly ResultColumn[];
}

interface ReportBase extends Noted {
  /** What the clock showed, if the scenario read it. */
  readonly now?: string;
  /** The query is, or holds, an INSERT, UPDATE or DELETE. */
  readonly isChange?: boolean;
  /** Tables and views, for completion. */
  readonly tables: readonly TableSummary[];
  /** The tables that the query reads, through views too, once it is planned. */
  readonly scanned?: readonly Readonly<{ name: string; isEmpty: boolean }>[];
}

export type Report = ReportBase &
  (Analysis | { readonly verdict: 'error'; readonly problem: Problem });
