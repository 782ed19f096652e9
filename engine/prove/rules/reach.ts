import { counted } from '../../base/wording.ts';
import type { Open, Soundness } from './model.ts';

/** How far a claim goes, in a few words. */
export function reachOf(outcome: Soundness | Open): string {
  if (outcome.verdict === 'unknown') return 'no counterexample, but not proved';
  if (outcome.verdict === 'proved') return 'proved';
  return `checked up to ${counted(outcome.rows, 'row')} a table`;
}
