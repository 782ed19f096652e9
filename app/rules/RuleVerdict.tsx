import { Fragment, type ReactNode } from 'react';
import type { RuleAnswer, RuleReport } from '../../engine/protocol.ts';
import { SolverButton, SolverStatus } from '../solver/SolverControls.tsx';
import { jumpInRule } from '../store/ownRules.ts';
import { isBlank } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Banner, type BannerContent } from '../verdict/Banner.tsx';
import { describeError, describeRun } from '../verdict/describe.tsx';
import styles from './Rules.module.css';
import type { RuleCheck } from './useRuleCheck.ts';

const VERDICTS = {
  proved: 'same',
  bounded: 'same',
  unsound: 'different',
  unknown: 'inconclusive',
} as const;

export function RuleVerdict(check: RuleCheck): ReactNode {
  const { solver } = check;
  return (
    <>
      <Banner {...describe(check)} />
      {solver.status !== 'unasked' && solver.status !== 'done' && (
        <div className={styles.line}>
          <SolverStatus job={solver} activity="The solver is at work on the rule…" />
        </div>
      )}
    </>
  );
}

function describe(check: RuleCheck): BannerContent {
  const { reading, answer, request } = check;
  const { status, error = '', stop, again } = request;
  if (status === 'failed') return describeRun({ status, message: error }, stop, again)!;
  if (reading?.problem) {
    const { problem, of } = reading;
    if (!isBlank(of.text)) return describeError(problem, of.text, 'the rule', jumpInRule);
    return {
      headline: 'Write a rule, or start from a ready one.',
      detail: 'nullscope proves it, or finds a counterexample and the guards that would mend it.',
    };
  }
  if (answer) return describeAnswer(answer, check);
  if (status === 'idle') return describeRun({ status: 'stopped' }, stop, again)!;
  return { headline: 'Checking…', actions: <Button onClick={stop}>Stop</Button> };
}

/** Only a proof is green. */
function toneOf(report: RuleReport): BannerContent['tone'] {
  if (report.verdict === 'bounded') return 'bounded';
  return report.verdict === 'unknown' && report.wantsSolver ? 'neutral' : undefined;
}

function describeAnswer(
  { report, headline, details }: RuleAnswer,
  { solver }: RuleCheck,
): BannerContent {
  return {
    verdict: VERDICTS[report.verdict],
    tone: toneOf(report),
    headline: <PhraseText phrase={headline} />,
    detail: details.map((detail, index) => (
      <Fragment key={index}>
        <PhraseText phrase={detail} />{' '}
      </Fragment>
    )),
    actions: report.wantsSolver && solver.status === 'unasked' && (
      <SolverButton size="medium" onClick={solver.accept}>
        {report.verdict === 'unsound' ? 'Prove the guards' : 'Prove it'}
      </SolverButton>
    ),
  };
}
