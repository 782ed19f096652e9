import type { Scenario } from '../database/report.ts';
import type { Trial } from '../judge/trial.ts';
import type { Setup } from '../statements/setup.ts';

/** What every export is made from. */
export interface Subject {
  readonly scenario: Scenario;
  readonly setup: Setup;
  readonly trial: Trial;
}

export type Exported = Readonly<{ text: string; remarks: readonly string[] } | { refusal: string }>;
