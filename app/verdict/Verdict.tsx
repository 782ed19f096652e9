import type { ReactNode } from 'react';
import type { Analysis, Problem, Scenario } from '../../engine/database/report.ts';
import type { Lead } from '../../engine/database/whyApi.ts';
import { LARGEST_BUDGET } from '../../engine/formats/linkSchema.ts';
import { positionAt } from '../editor/position.ts';
import { SplitOffer } from '../paste/SplitOffer.tsx';
import { editOptions, editText } from '../store/edits.ts';
import { awaitsQuery, usePlayground, type Answer, type Run } from '../store/playground.ts';
import { runAgain, stopRun } from '../store/runs.ts';
import { useWhy } from '../store/why.ts';
import { Button } from '../ui/Button.tsx';
import { excerpt } from '../ui/excerpt.ts';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Banner, type BannerContent } from './Banner.tsx';
import { ReplayNotice, ReplaySwitch } from './Replay.tsx';
import { SwitchBackOn, SwitchesNotice } from './SwitchesNotice.tsx';

const BUDGET_STEP = 10;

export function Verdict(): ReactNode {
  const run = usePlayground((state) => state.run);
  const answer = usePlayground((state) => state.answer);
  const lead = useWhy((state) => (state.lead?.answer === answer ? state.lead : undefined));
  const { detail, actions, ...content } =
    describeRun(run) ?? withLead(describeAnswer(answer), lead);
  return (
    <Banner
      {...content}
      detail={
        <>
          <ReplayNotice /> <SwitchesNotice /> {detail}
        </>
      }
      actions={
        <>
          {actions}
          <SwitchBackOn />
          <ReplaySwitch />
        </>
      }
    />
  );
}

function describeRun(run: Run): BannerContent | undefined {
  const again = <Button onClick={runAgain}>Run again</Button>;
  switch (run.status) {
    case 'slow':
      return {
        headline: 'Running…',
        detail: 'You can keep typing.',
        actions: <Button onClick={stopRun}>Stop</Button>,
      };
    case 'stopped':
      return { verdict: 'inconclusive', headline: 'You stopped this run.', actions: again };
    case 'failed':
      return {
        verdict: 'error',
        headline: 'The engine failed. Your text is safe.',
        detail: run.message,
        actions: again,
      };
    case 'running':
    case 'done':
      return undefined;
  }
}

function describeAnswer(answer: Answer | undefined): BannerContent {
  if (!answer) return { headline: 'Running…' };
  if (awaitsQuery(answer)) {
    return { headline: 'No query yet.', detail: 'The verdict appears here as you type.' };
  }
  const { scenario, report } = answer;
  return report.verdict === 'error'
    ? describeProblem(report.problem, scenario[report.problem.source])
    : describeAnalysis(report, scenario);
}

/** Rows lost to UNKNOWN are bigger news than that both plans agree. */
function withLead(content: BannerContent, lead: Lead | undefined): BannerContent {
  if (!lead) return content;
  return {
    ...content,
    isSurprising: true,
    headline: <PhraseText phrase={lead.headline} />,
    detail: (
      <>
        {content.headline} {content.detail} That is what SQL asks for: a condition keeps a row only
        when it is TRUE.
      </>
    ),
    actions: lead.fixes.map(({ title, query }, index) => (
      <Button
        key={title}
        variant={index === 0 ? 'primary' : 'outline'}
        onClick={() => editText({ query })}
      >
        {title}
      </Button>
    )),
  };
}

function describeProblem(problem: Problem, text: string): BannerContent {
  const { source, message, span } = problem;
  const content = { verdict: 'error', headline: message } as const;
  const offer = <SplitOffer problem={problem} text={text} />;
  if (!span) return { ...content, detail: `The error is in the ${source}.`, actions: offer };

  const near = excerpt(text.slice(span.start, span.end), 60);
  const line = positionAt(text, span.start).lineNumber.toLocaleString('en-US');
  const goToError = (): void => usePlayground.setState({ jump: { source, offset: span.start } });
  return {
    ...content,
    detail: (
      <>
        The error is on line {line} of the {source}
        {near && (
          <>
            , at <code>{near}</code>
          </>
        )}
        .
      </>
    ),
    actions: (
      <>
        {offer}
        <Button onClick={goToError}>Go to error</Button>
      </>
    ),
  };
}

function describeAnalysis(analysis: Analysis, { options }: Scenario): BannerContent {
  const budget = options.budget ?? 1;
  const ranOut = analysis.original.status === 'stopped' || analysis.optimized.status === 'stopped';
  const isAtRisk = Boolean(options.bugs?.length) || Boolean(options.disabledGuards?.length);
  const isUnharmed = analysis.verdict === 'same' && analysis.detail.length === 0 && isAtRisk;
  const longer = Math.min(budget * BUDGET_STEP, LARGEST_BUDGET);
  return {
    verdict: analysis.verdict,
    headline: analysis.headline,
    detail: isUnharmed ? (
      'This query, on this data, comes out right all the same.'
    ) : (
      <PhraseText phrase={analysis.detail} />
    ),
    actions: ranOut && longer > budget && (
      <Button
        title={`Run with ${longer} times the usual budget`}
        onClick={() => editOptions({ budget: longer })}
      >
        Run longer
      </Button>
    ),
  };
}
