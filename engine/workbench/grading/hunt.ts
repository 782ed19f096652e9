/** The grader's search. It is counted and never timed, so that a mark is the same on every machine. */
import type { Contest } from '../../judge/judge.ts';
import type { Z3 } from '../../prove/z3.ts';
import { Search, type Finding, type Progress } from '../../search/search.ts';
import type { Setup } from '../../statements/setup.ts';

/** Students' mistakes nearly all show within the first few hundred. */
const USUAL_DATABASES = 1000;
export const FIRST_DATABASES = 100;
/** Steps of work on all the databases together. Only a runaway query gets near it. */
const MOST_WORK = 30_000_000;

export interface Means {
  /** How many a query is tried on. */
  readonly databases?: number;
  /** Without the solver, no query is proved. */
  readonly z3?: Z3;
}

interface Hunt {
  /** Data on which the rows differ, or only the right plan fails. */
  readonly found?: Finding;
  readonly progress: Progress;
  /** It ran out of work before even the plain mistakes would have shown. */
  readonly isCutShort: boolean;
}

function breakingFind({ counterexample, failure }: Progress): Finding | undefined {
  const isOnTheRight = failure && failure.kind !== 'rows' && failure.side === 'right';
  return counterexample ?? (isOnTheRight ? failure : undefined);
}

interface HuntOptions extends Pick<Means, 'databases'> {
  /** Asked once the plain mistakes would have shown: whether there is no need to go on. */
  readonly isSettled?: () => boolean;
}

export function hunt(setup: Setup, contest: Contest, options: HuntOptions = {}): Hunt {
  const { databases = USUAL_DATABASES, isSettled } = options;
  // The exercise's own rows come first, since the student knows them.
  const own = new Search(setup, contest, { shrinksOwnData: true }).run();
  if (breakingFind(own)) return { found: breakingFind(own), progress: own, isCutShort: false };

  const search = new Search(setup, contest, { databases });
  const isSpent = ({ phase }: Progress): boolean =>
    phase === 'searching' && search.stepsOfWork > MOST_WORK;
  const isNeedless = ({ phase, tried }: Progress): boolean =>
    phase === 'searching' && tried === FIRST_DATABASES && isSettled?.() === true;
  const progress = search.run(
    (now) => isSpent(now) || breakingFind(now) !== undefined || isNeedless(now),
  );
  return {
    found: breakingFind(progress),
    progress,
    isCutShort: isSpent(progress) && progress.databases < FIRST_DATABASES,
  };
}
