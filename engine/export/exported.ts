import type { Phrase } from '../base/wording.ts';
import type { Scenario } from '../database/report.ts';
import type { Budget } from '../execute/budget.ts';
import type { ResultDiff } from '../explain/view.ts';
import type { Answer } from '../judge/answer.ts';
import type { Trial } from '../judge/trial.ts';
import type { Plan } from '../plan/node.ts';
import type { Setup } from '../statements/setup.ts';
import type { GivenInputs } from './sql/inputs.ts';

/** What an export of a query and its optimization is made from. */
export interface Subject {
  readonly scenario: Scenario;
  readonly setup: Setup;
  readonly trial: Trial;
}

/** A query, with its plan as written and that plan's answer. */
export interface AnsweredQuery {
  /** Where there are two, as in "Query A". */
  readonly label?: string;
  readonly sql: string;
  readonly plan: Plan;
  readonly answer: Answer;
}

/** Queries over one setup. */
export interface Workload {
  readonly setup: Setup;
  readonly inputs: GivenInputs;
  readonly budget: Budget;
  readonly queries: readonly AnsweredQuery[];
}

/** What an export of a comparison is made from. */
export interface PairSubject extends Workload {
  readonly queries: readonly [Required<AnsweredQuery>, Required<AnsweredQuery>];
  readonly diff: ResultDiff;
  readonly headline: string;
  readonly detail: Phrase;
}

export type Exported = Readonly<{ text: string; remarks: readonly string[] } | { refusal: string }>;

/** A remark on one of several queries says which. */
export function about({ label }: AnsweredQuery, remark: string): string {
  return label === undefined ? remark : `${label}: ${remark}`;
}
