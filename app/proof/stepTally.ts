/** What the proofs of a query's steps come to. */
import { counted } from '../../engine/base/wording.ts';
import type { ProofReport } from '../../engine/protocol.ts';

type Verdict = ProofReport['verdict'];

const WEAKEST_FIRST: readonly Verdict[] = ['different', 'unknown', 'bounded', 'proved'];

const OUTCOMES: Readonly<Record<Verdict, string>> = {
  different: 'refuted',
  unknown: 'unknown',
  bounded: 'equal up to a bound',
  proved: 'proved on all data',
};

export interface Tally {
  /** That of the weakest step. */
  readonly verdict: Verdict;
  readonly headline: string;
}

/** `verdicts` has one for every step. */
export function tallyOf(verdicts: readonly Verdict[]): Tally {
  const present = WEAKEST_FIRST.filter((each) => verdicts.includes(each));
  const [verdict] = present;
  if (present.length === 1) {
    const steps = verdicts.length === 1 ? 'The one step is' : `All ${verdicts.length} steps are`;
    return { verdict, headline: `${steps} ${OUTCOMES[verdict]}.` };
  }
  const counts = present.map(
    (kind) => `${verdicts.filter((each) => each === kind).length} ${OUTCOMES[kind]}`,
  );
  return { verdict, headline: `Of ${counted(verdicts.length, 'step')}: ${counts.join(', ')}.` };
}
