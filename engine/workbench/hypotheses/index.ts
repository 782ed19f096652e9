/** Which rewrite gave that wrong answer? The page drives the inquiry in short slices. */
import { withinStack } from '../../database/prepare.ts';
import { judgeObserved } from '../observedRows.ts';
import { createPlayground, type Playground } from '../playground.ts';
import { Inquiry } from './inquiry.ts';
import type { HypothesisReport, HypothesisRequest } from './model.ts';

type Reports = Generator<HypothesisReport, HypothesisReport>;

const TRIES_IN_A_SLICE = 3;

function nothingToTry(headline: string, detail: string): HypothesisReport {
  return { hypotheses: [], stage: 'done', tried: 0, total: 0, conclusion: { headline, detail } };
}

function* inquire({ scenario, observed }: HypothesisRequest, playground: Playground): Reports {
  const { dialect, parameters, now, budget, recursion } = scenario.options;
  const options = { dialect, parameters, now, budget, recursion };
  const trial = playground.trial({ ...scenario, options });
  if (trial?.original.status !== 'ok') {
    return nothingToTry(
      'The query as written must run first.',
      'Until it does, there is no right answer to hold these rows against.',
    );
  }
  const { agreement, sentence } = judgeObserved(trial, observed);
  switch (agreement) {
    case 'agrees':
      return nothingToTry('These rows are right.', 'The query as written gives them too.');
    case 'open':
      return nothingToTry('These rows may be right.', sentence);
    case 'misfit':
      return nothingToTry('These rows are not of this query.', sentence);
    case 'differs':
      return yield* new Inquiry(trial, options, observed).run();
  }
}

/** Each call works for one slice. A request that is like the one before goes on from where that was. */
export function createInquirer(): (request: HypothesisRequest) => HypothesisReport {
  const playground = createPlayground();
  let current: { key: string; reports: Reports } | undefined;
  return (request) => {
    const key = JSON.stringify(request);
    const reports = current?.key === key ? current.reports : inquire(request, playground);
    // One that has ended, or thrown, has no more to give.
    current = undefined;
    for (let tries = 1; ; tries++) {
      const { done, value } = withinStack(() => reports.next());
      if (done) return value;
      if (tries < TRIES_IN_A_SLICE) continue;
      current = { key, reports };
      return value;
    }
  };
}
