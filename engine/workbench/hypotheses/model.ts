/** What the page is told of a search for the rewrite behind an engine's wrong rows. */
import type { Span } from '../../base/error.ts';
import type { Phrase } from '../../base/wording.ts';
import type { Scenario } from '../../database/report.ts';
import type { Observed } from '../links/linkSchema.ts';

export interface HypothesisRequest {
  /** Its optimizer's switches count for nothing. */
  readonly scenario: Scenario;
  readonly observed: Observed;
}

/** A gallery bug to switch on, or a guard to switch off, as `rule/guard`. */
export type Cause = Readonly<
  { kind: 'bug'; id: string } | { kind: 'guard'; id: string; rule: string; requires: string }
>;

/** A step that should not have been taken. */
export interface Misstep {
  /** Why it is wrong here. */
  readonly objection: Phrase;
  /** The text of the query that it is about. */
  readonly span?: Span;
}

export interface Hypothesis {
  /** "Your engine behaves as if it ...". */
  readonly sentence: Phrase;
  readonly missteps: readonly Misstep[];
  /** Each is one cause, or two together, that leads to these steps and so to the rows. */
  readonly ways: readonly (readonly Cause[])[];
}

export interface HypothesisReport {
  readonly hypotheses: readonly Hypothesis[];
  readonly stage: 'alone' | 'pairs' | 'done';
  /** Of this stage. */
  readonly tried: number;
  readonly total: number;
  /** Once it is done: what was tried and came of it, or why there was nothing to try. */
  readonly conclusion?: Readonly<{ headline: string; detail: string }>;
}
