import type { ReactNode } from 'react';
import type { PairProblem } from '../../engine/protocol.ts';
import { isUnrun } from '../results/unrun.ts';
import { FindSmallestButton } from '../search/SearchControls.tsx';
import { isBlank } from '../store/playground.ts';
import { jumpTo } from '../store/pointing.ts';
import { editOtherQuery, openCompare } from '../store/search.ts';
import { Button } from '../ui/Button.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Banner, type BannerContent } from '../verdict/Banner.tsx';
import { describeError, describeRun, RunLonger } from '../verdict/describe.tsx';
import { EXAMPLE } from './example.ts';
import { jumpInOtherQuery } from '../store/otherEditor.ts';
import type { ComparisonState, PairAnswer, RunControls } from './useComparison.ts';

const PLACES = { setup: 'the setup', left: 'query A', right: 'query B' };

export function CompareVerdict({
  run,
  answer,
  stop,
  again,
}: ComparisonState & RunControls): ReactNode {
  return <Banner {...(describeRun(run, stop, again) ?? describeAnswer(answer))} />;
}

function describeAnswer(answer: PairAnswer | undefined): BannerContent {
  if (!answer) return { headline: 'Running…' };
  const { report, pair, scenario } = answer;
  if (report.verdict === 'error') {
    const { source } = report.problem;
    if (source !== 'setup' && isBlank(pair[source])) return describeWaiting(pair.left);
    return describeError(report.problem, pair[source], PLACES[source], (offset) =>
      jumpInPair(source, offset),
    );
  }
  const cannotRun = report.verdict === 'inconclusive' && [report.left, report.right].some(isUnrun);
  return {
    verdict: report.verdict,
    tone: cannotRun ? 'neutral' : undefined,
    headline: report.headline,
    detail: <PhraseText phrase={report.detail} />,
    actions: (
      <>
        <RunLonger outcomes={[report.left, report.right]} options={scenario.options} />
        {report.verdict === 'different' && <FindSmallestButton />}
      </>
    ),
  };
}

function describeWaiting(left: string): BannerContent {
  return {
    headline: isBlank(left)
      ? 'Write two queries to compare.'
      : 'Write query B to compare it with query A.',
    detail: 'nullscope runs both, and searches for the smallest data on which they differ.',
    actions: (
      <>
        {!isBlank(left) && <Button onClick={() => editOtherQuery(left)}>Start from query A</Button>}
        <Button
          onClick={() =>
            openCompare({ setup: EXAMPLE.setup, query: EXAMPLE.left, options: {} }, EXAMPLE.right)
          }
        >
          Show an example
        </Button>
      </>
    ),
  };
}

function jumpInPair(source: PairProblem['source'], offset: number): void {
  if (source === 'right') jumpInOtherQuery(offset);
  else jumpTo(source === 'left' ? 'query' : 'setup', offset);
}
