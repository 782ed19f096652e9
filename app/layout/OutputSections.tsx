import type { ReactNode } from 'react';
import type { Span } from '../../engine/protocol.ts';
import { SchemasButton } from '../schemas/SchemasButton.tsx';
import { defer, required } from '../store/deferred.ts';
import { selectStep } from '../store/edits.ts';
import {
  analysisOf,
  awaitsQuery,
  selectedStep,
  usePlayground,
  type Answer,
  type Plans,
  type PlaygroundState,
} from '../store/playground.ts';
import { highlightQuery } from '../store/pointing.ts';
import { selectNode } from '../store/why.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { Output } from './Output.tsx';
import styles from './OutputSections.module.css';

const useStepBar = defer(() => import('../steps/StepBar.tsx'));
const useEditStep = defer(() => import('../exports/EditStep.tsx'));
const useStepProof = defer(() => import('../proof/StepProof.tsx'));
const usePlanPair = defer(() => import('../tree/PlanPair.tsx'));
const useInspector = defer(() => import('../why/Inspector.tsx'));

/** Whether the answer on show is not the scenario's, and no quick run is about to replace it. */
function isOvertaken(
  { run, scenario, answer }: PlaygroundState,
  shown: Answer | undefined,
): boolean {
  if (!shown || shown.scenario === scenario) return false;
  return run.status !== 'running' || shown !== answer;
}

function highlightSpan(span: Span | undefined): void {
  const { plans, scenario } = usePlayground.getState();
  const isSameText = plans?.answer.scenario.query === scenario.query;
  highlightQuery(isSameText ? span : undefined);
}

export function PlanSection(): ReactNode {
  const plans = usePlayground((state) => state.plans);
  const hasProblem = usePlayground((state) => state.answer?.report.verdict === 'error');
  const isStale = usePlayground((state) => isOvertaken(state, state.plans?.answer));
  return (
    <Output label="Plans" isStale={isStale} resetKey={plans}>
      {plans ? <StepsAndTrees plans={plans} /> : hasProblem && <NoPlan />}
    </Output>
  );
}

export function ResultSection(): ReactNode {
  const answer = usePlayground((state) => state.analysed);
  const isStale = usePlayground((state) => isOvertaken(state, state.analysed));
  return (
    <Output label="Results panel" isStale={isStale} resetKey={answer}>
      <Results answer={answer} />
    </Output>
  );
}

function StepsAndTrees({ plans }: { plans: Plans }): ReactNode {
  const view = usePlayground((state) => state.view);
  const StepBar = required(useStepBar())?.StepBar;
  const PlanPair = required(usePlanPair())?.PlanPair;
  const EditStep = required(useEditStep())?.EditStep;
  const proof = required(useStepProof());
  if (!StepBar || !PlanPair) return null;

  const analysis = analysisOf(plans.answer);
  const stepBar = analysis && (
    <>
      <StepBar
        steps={analysis.steps}
        culprit={analysis.culprit}
        heldBack={analysis.heldBack}
        selected={selectedStep(view, analysis)}
        onSelect={selectStep}
      >
        {plans.step !== 'all' && EditStep && (
          <EditStep
            scenario={plans.answer.scenario}
            steps={plans.step + 1}
            size="small"
            variant="quiet"
          />
        )}
        {proof && <proof.ProveStepButton plans={plans} />}
      </StepBar>
      {proof && <proof.StepProof plans={plans} />}
    </>
  );
  return (
    <PlanPair
      view={plans.view}
      step={plans.step === 'all' ? undefined : analysis?.steps[plans.step]}
      stepIndex={plans.step}
      guilty={plans.step === analysis?.culprit}
      subject={plans.answer}
      sources={[{ editor: 'query', text: plans.answer.scenario.query }]}
      stepBar={stepBar}
      onSelectSpan={highlightSpan}
      onSelectNode={selectNode}
    />
  );
}

function Results({ answer }: { answer: Answer | undefined }): ReactNode {
  const Inspector = required(useInspector())?.Inspector;
  const analysis = analysisOf(answer);
  return answer && analysis && Inspector ? (
    <Inspector scenario={answer.scenario} analysis={analysis} />
  ) : (
    <PanelHeader title="Results" />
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
          <SchemasButton />
        </Placeholder>
      ) : (
        <Placeholder title="No plan yet">
          <p>The plan appears once the error above is mended.</p>
        </Placeholder>
      )}
    </div>
  );
}
