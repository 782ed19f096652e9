import type { ReactNode } from 'react';
import { sameSpan } from '../../engine/base/spans.ts';
import type { Analysis, Lead, Problem, Report, Scenario } from '../../engine/protocol.ts';
import { isLikelySlip, isUnrun } from '../results/unrun.ts';
import { FindSmallestButton } from '../search/SearchControls.tsx';
import { defer } from '../store/deferred.ts';
import { applyFix } from '../store/fixes.ts';
import { awaitsQuery, isAtRisk, usePlayground, type Answer } from '../store/playground.ts';
import { jumpTo } from '../store/pointing.ts';
import { runAgain, stopRun } from '../store/runs.ts';
import { useWhy } from '../store/why.ts';
import { Button } from '../ui/Button.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Banner, type BannerContent } from './Banner.tsx';
import { describeError, describeRun, RunLonger } from './describe.tsx';
import { OpaqueParts } from './OpaqueParts.tsx';
import { ReplayNotice, ReplaySwitch } from './Replay.tsx';
import { SwitchBackOn, SwitchesNotice } from './SwitchesNotice.tsx';

const useSplitOffer = defer(() => import('../paste/SplitOffer.tsx'));
const useDraftOffer = defer(() => import('../assumed/DraftOffer.tsx'));
const useFillButton = defer(() => import('../data/FillButton.tsx'));

export function Verdict(): ReactNode {
  const run = usePlayground((state) => state.run);
  const answer = usePlayground((state) => state.answer);
  const lead = useWhy((state) => (state.lead?.answer === answer ? state.lead : undefined));
  const isAnswered = usePlayground((state) => state.answer?.scenario === state.scenario);
  // The verdict stays on show while only the plans or the explanation are slow.
  const isFollowingUp = isAnswered && run.status === 'slow';
  const { detail, actions, ...content } =
    (isFollowingUp ? undefined : describeRun(run, stopRun, runAgain)) ??
    withLead(describeAnswer(answer), lead);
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
          {isFollowingUp && <Button onClick={stopRun}>Stop</Button>}
          {actions}
          <SwitchBackOn />
          <ReplaySwitch />
        </>
      }
    />
  );
}

function describeAnswer(answer: Answer | undefined): BannerContent {
  if (!answer) return { headline: 'Running…' };
  if (awaitsQuery(answer)) {
    return { headline: 'No query yet.', detail: 'The verdict appears here as you type.' };
  }
  const { scenario, report } = answer;
  if (report.verdict === 'error') {
    return describeProblem(report.problem, scenario[report.problem.source]);
  }
  return describeEmptyTables(report, scenario) ?? describeAnalysis(report, scenario);
}

function FillOffer({ scenario }: { scenario: Scenario }): ReactNode {
  const FillButton = useFillButton().module?.FillButton;
  return FillButton && <FillButton scenario={scenario} />;
}

/** Plans that agree for want of rows have shown nothing, and get no green. */
function describeEmptyTables(
  { verdict, headline, original, scanned = [] }: Report & Analysis,
  scenario: Scenario,
): BannerContent | undefined {
  const empty = scanned.filter(({ isEmpty }) => isEmpty).map(({ name }) => name);
  const areAllEmpty = empty.length === scanned.length;
  if (verdict !== 'same' || empty.length === 0) return undefined;
  if (!areAllEmpty && original.rows.length > 0) return undefined;
  return {
    verdict,
    tone: 'neutral',
    headline,
    detail: areAllEmpty
      ? 'That tests nothing: every table that the query reads is empty.'
      : `That tests little: there are no rows in ${empty.join(', ')}.`,
    actions: <FillOffer scenario={scenario} />,
  };
}

/** Rows lost to UNKNOWN are bigger news than that both plans agree. */
function withLead(content: BannerContent, lead: Lead | undefined): BannerContent {
  if (!lead) return content;
  return {
    ...content,
    tone: 'surprising',
    headline: <PhraseText phrase={lead.headline} />,
    detail: (
      <>
        SQL keeps a row only when its condition is TRUE. {content.headline} {content.detail}
      </>
    ),
    actions: lead.fixes.map(({ title, query }, index) => (
      <Button
        key={title}
        variant={index === 0 ? 'primary' : 'outline'}
        onClick={() => applyFix({ title, query })}
      >
        {title}
      </Button>
    )),
  };
}

function WholeScript(props: { problem: Problem; text: string }): ReactNode {
  const SplitOffer = useSplitOffer().module?.SplitOffer;
  return SplitOffer && <SplitOffer {...props} />;
}

function MissingTables(): ReactNode {
  const DraftOffer = useDraftOffer().module?.DraftOffer;
  return DraftOffer && <DraftOffer />;
}

function describeProblem(problem: Problem, text: string): BannerContent {
  const { source } = problem;
  const content = describeError(problem, text, `the ${source}`, (offset) => jumpTo(source, offset));
  return {
    ...content,
    actions: (
      <>
        <WholeScript problem={problem} text={text} />
        {source === 'query' && problem.kind === 'bind' && <MissingTables />}
        {content.actions}
      </>
    ),
  };
}

function describeAnalysis(analysis: Analysis, { query, options }: Scenario): BannerContent {
  const { verdict, headline, detail, original, optimized } = analysis;
  if (isLikelySlip(original)) {
    const offset = original.span?.start ?? 0;
    return {
      verdict,
      headline: original.message,
      detail: 'If the name is right, it cannot run here. The query is planned all the same.',
      actions: <Button onClick={() => jumpTo('query', offset)}>Go to the name</Button>,
    };
  }
  const parts = <OpaqueParts analysis={analysis} query={query} />;
  if (verdict === 'inconclusive' && [original, optimized].some(isUnrun)) {
    const { message: cause, span } = original.message === undefined ? optimized : original;
    const isNamed = analysis.opaque.some((part) => sameSpan(part.span, span));
    return {
      verdict,
      tone: 'neutral',
      headline,
      detail: (
        <>
          {!isNamed && cause} {parts}
        </>
      ),
    };
  }
  const isUnharmed = verdict === 'same' && detail.length === 0 && isAtRisk(options);
  return {
    verdict,
    headline,
    detail: (
      <>
        {isUnharmed && 'This query, on this data, comes out right all the same.'}
        <PhraseText phrase={detail} /> {parts}
      </>
    ),
    actions: (
      <>
        <RunLonger outcomes={[original, optimized]} options={options} />
        {verdict === 'different' && <FindSmallestButton />}
      </>
    ),
  };
}
