import { lazy, Suspense, type ReactNode } from 'react';
import type { Span } from '../../engine/values/error.ts';
import { selectStep } from '../store/edits.ts';
import {
  analysisOf,
  awaitsQuery,
  selectedStep,
  usePlayground,
  type PlaygroundState,
} from '../store/playground.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import styles from './OutputSections.module.css';

const StepBar = lazy(async () => ({ default: (await import('../steps/StepBar.tsx')).StepBar }));
const PlanPair = lazy(async () => ({ default: (await import('../tree/PlanPair.tsx')).PlanPair }));
const ResultsPanel = lazy(async () => ({
  default: (await import('../results/ResultsPanel.tsx')).ResultsPanel,
}));

/** Whether what is on show has been overtaken by a run that gave nothing to replace it with. */
function isOvertaken({ run, answer, scenario }: PlaygroundState): boolean {
  return run.status !== 'running' && answer?.scenario !== scenario;
}

function highlightSpan(span: Span | undefined): void {
  const { plans, scenario } = usePlayground.getState();
  const isSameText = plans?.answer.scenario.query === scenario.query;
  usePlayground.setState({ highlight: isSameText ? span : undefined });
}

export function PlanSection(): ReactNode {
  const plans = usePlayground((state) => state.plans);
  const view = usePlayground((state) => state.view);
  const visit = usePlayground((state) => state.visit);
  const hasNoPlan = usePlayground(
    (state) => state.answer?.report.verdict === 'error' && !state.plans,
  );
  const isStale = usePlayground(
    (state) =>
      isOvertaken(state) ||
      (state.run.status !== 'running' && state.plans?.answer !== state.answer),
  );
  const analysis = analysisOf(plans?.answer);

  return (
    <Output label="Plans" isStale={isStale && plans !== undefined} resetKey={plans}>
      {hasNoPlan && <NoPlan />}
      {analysis && (
        <StepBar
          steps={analysis.steps}
          culprit={analysis.culprit}
          heldBack={analysis.heldBack}
          selected={selectedStep(view, analysis)}
          onSelect={selectStep}
        />
      )}
      {plans && (
        <div className={styles.rest}>
          <PlanPair
            key={visit}
            view={plans.view}
            step={plans.step === 'all' ? undefined : analysis?.steps[plans.step]}
            stepIndex={plans.step}
            guilty={plans.step === analysis?.culprit}
            onSelectSpan={highlightSpan}
          />
        </div>
      )}
    </Output>
  );
}

export function ResultSection(): ReactNode {
  const analysis = usePlayground((state) => state.analysis);
  const isStale = usePlayground(
    (state) => isOvertaken(state) || state.analysis !== state.answer?.report,
  );
  return (
    <Output label="Results panel" isStale={isStale && analysis !== undefined} resetKey={analysis}>
      {analysis ? <ResultsPanel analysis={analysis} /> : <PanelHeader title="Results" />}
    </Output>
  );
}

function NoPlan(): ReactNode {
  const isWaiting = usePlayground(({ answer }) => answer !== undefined && awaitsQuery(answer));
  return (
    <div className={styles.empty}>
      {isWaiting ? (
        <Placeholder title="Write a query to see its plan">
          <p>
            Or paste a whole reproduction from a bug report, prompts and result tables included. It
            is split into setup and query, and nothing leaves your browser.
          </p>
        </Placeholder>
      ) : (
        <Placeholder title="No plan yet">
          <p>The plan appears once the error above is mended.</p>
        </Placeholder>
      )}
    </div>
  );
}

interface OutputProps {
  readonly label: string;
  /** The content is of an earlier text. It fades, and is out of reach, until it is replaced. */
  readonly isStale: boolean;
  readonly resetKey: unknown;
  readonly children: ReactNode;
}

function Output({ label, isStale, resetKey, children }: OutputProps): ReactNode {
  return (
    <div className={styles.output}>
      <div className={styles.content} inert={isStale} aria-hidden={isStale || undefined}>
        <Pane label={label}>
          <ErrorBoundary what="This panel" resetKey={resetKey}>
            <Suspense>{children}</Suspense>
          </ErrorBoundary>
        </Pane>
      </div>
      {isStale && <p className={styles.staleNote}>From an earlier run</p>}
    </div>
  );
}
