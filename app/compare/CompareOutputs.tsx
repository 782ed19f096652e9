import type { ReactNode } from 'react';
import type { NodePlace, PairAnalysis, Span } from '../../engine/protocol.ts';
import { SecondOpinions } from '../engines/SecondOpinions.tsx';
import { Output } from '../layout/Output.tsx';
import { ResultsPanel } from '../results/ResultsPanel.tsx';
import { isOnlyPlanned } from '../results/unrun.ts';
import { usePlayground } from '../store/playground.ts';
import { highlightQuery } from '../store/pointing.ts';
import { askWhy, useWhy } from '../store/why.ts';
import { HintNote } from '../tree/Notes.tsx';
import { PlanPair } from '../tree/PlanPair.tsx';
import { WhyPane } from '../why/WhyPane.tsx';
import { highlightOtherQuery } from '../store/otherEditor.ts';
import { UnrunPair } from './UnrunPair.tsx';
import type { PairAnswer } from './useComparison.ts';

const LABELS = { original: 'Query A', optimized: 'Query B' };

const CAPTIONS = {
  titles: { before: 'Plan of query A', after: 'Plan of query B' },
  before: <HintNote />,
  after: 'Both plans are as written. The optimizer and its switches play no part here.',
};

interface OutputProps {
  readonly analysed: PairAnswer<PairAnalysis>;
  readonly isStale: boolean;
}

export function ComparedPlans({ analysed, isStale }: OutputProps): ReactNode {
  function highlight(span: Span | undefined, side: NodePlace['side'] | undefined): void {
    const isCurrent = usePlayground.getState().scenario.query === analysed.pair.left;
    highlightQuery(side === 'before' && isCurrent ? span : undefined);
    highlightOtherQuery(side === 'after' ? span : undefined);
  }
  return (
    <Output label="Plans" isStale={isStale} resetKey={analysed}>
      <PlanPair
        view={analysed.report.plans}
        resultLabels={['Result A', 'Result B']}
        captions={CAPTIONS}
        sources={[
          { editor: 'query', text: analysed.pair.left },
          { editor: 'other', text: analysed.pair.right },
        ]}
        onSelectSpan={highlight}
      />
    </Output>
  );
}

export function ComparedResults({ analysed, isStale }: OutputProps): ReactNode {
  const question = useWhy((state) => state.question);
  const { left, right, diff, verdict } = analysed.report;
  return (
    <Output label="Results panel" isStale={isStale} resetKey={analysed}>
      {[left, right].some(isOnlyPlanned) ? (
        <UnrunPair {...analysed} />
      ) : (
        <ResultsPanel
          analysis={{ original: left, optimized: right, diff, verdict }}
          labels={LABELS}
          asked={question?.kind === 'result' ? question.line : undefined}
          onAsk={(line) => askWhy({ kind: 'result', line })}
          footer={<SecondOpinions {...analysed.scenario} otherQuery={analysed.pair.right} />}
          aside={<WhyPane scenario={analysed.scenario} pair={analysed.pair} />}
        />
      )}
    </Output>
  );
}
