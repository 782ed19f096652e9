/** What passes between the page, a real engine and our judgement of its answer. All plain data. */
import type { Outcome, ScenarioOptions } from '../../database/report.ts';
import type { ResultDiff } from '../../explain/view.ts';
import type { Dialect } from '../../export/sql/dialect.ts';
import type { PastedPlans } from '../../import/plans/report.ts';
import type { Cell } from '../../types/type.ts';

export type RealEngine = Extract<Dialect, 'postgres' | 'duckdb' | 'sqlite'>;

/** What a second opinion is asked about. */
export interface Subject {
  readonly setup: string;
  readonly queries: readonly string[];
  /** For one query, these give the optimized result that is compared too. Two take no switches. */
  readonly options?: ScenarioOptions;
  /** Whether this is the page's own scenario, which the worker has already run. */
  readonly isOnPage?: boolean;
}

/** A subject in one engine's dialect. */
export interface Job {
  readonly setup: readonly string[];
  readonly queries: readonly string[];
  /** More than any of our results has, so that an endless one is cut short. */
  readonly mostRows: number;
  /** Where the SQL departs from what the user wrote. */
  readonly notes: readonly string[];
}

export interface ReplyColumn {
  readonly name: string;
  readonly type: string;
  /** Whether it holds floating-point numbers. */
  readonly inexact: boolean;
}

export interface ReplyRows {
  readonly columns: readonly ReplyColumn[];
  readonly rows: Cell[][];
}

export interface EngineRefusal {
  readonly refused: 'setup' | 'query';
  /** In the engine's own words. */
  readonly message: string;
}

export interface Reply {
  readonly answer: ReplyRows | EngineRefusal;
  /** The output of its EXPLAIN. */
  readonly plan?: string;
}

/**
 * Which of our results the engine's rows equal. `open` is neither, where SQL allows several
 * answers, and `unknown` is for a run of ours or theirs that did not end.
 */
export type Agreement = 'both' | 'written' | 'optimized' | 'neither' | 'open' | 'unknown';

export interface KnownDifference {
  readonly title: string;
  readonly explanation: string;
  /** Whether it was shown to cause the disagreement, rather than only to be in the query. */
  readonly certain: boolean;
}

export interface Comparison {
  readonly ours: Outcome;
  readonly diff: ResultDiff;
}

export interface Judgement {
  readonly agreement: Agreement;
  readonly sentence: string;
  readonly theirs: Outcome;
  readonly written: Comparison;
  /** Present where our two results differ. */
  readonly optimized?: Comparison;
  readonly differences: readonly KnownDifference[];
}

export type Opinion = Readonly<{ plan?: PastedPlans }> & (Judgement | EngineRefusal);
