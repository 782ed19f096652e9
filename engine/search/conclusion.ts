/** What a search that found nothing amounts to, which is never a proof. */
import { counted } from '../base/wording.ts';
import type { Progress } from './search.ts';

type Effort = Pick<Progress, 'databases' | 'largestTable' | 'setAside' | 'refused'>;

export function nothingFound({ databases, largestTable, setAside, refused }: Effort): string {
  if (refused && databases === 0) return `Nothing could be compared. ${refused.message}`;
  const tried = `${counted(databases, 'database')} of up to ${counted(largestTable, 'row')} a table`;
  const sentences = refused
    ? [
        `The search is incomplete: ${counted(refused.databases, 'database')} could not be run.`,
        refused.message,
        `That leaves ${tried}, which showed no sure difference.`,
      ]
    : [`No counterexample in ${tried}.`];
  sentences.push('That is not a proof.');
  if (setAside) {
    sentences.push(
      `The results differed on ${counted(setAside.databases, 'database')}, set aside because SQL leaves open ${setAside.reason}.`,
    );
  }
  return sentences.join(' ');
}
