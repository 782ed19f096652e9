/** Proofs of the optimizer's steps. Once asked for, they follow the step that is selected. */
import { useMemo, type ReactNode } from 'react';
import type { Scenario } from '../../engine/protocol.ts';
import { SolverButton } from '../solver/SolverControls.tsx';
import { analysisOf, isInLesson, usePlayground, type Plans } from '../store/playground.ts';
import { requestProof, USUAL_ROWS } from '../store/proofRequests.ts';
import { AllStepsProof } from './AllStepsProof.tsx';
import { CloseProof, withdrawStepProof } from './CloseProof.tsx';
import { ProofPanel } from './ProofPanel.tsx';
import { useProof } from './useProof.ts';

function askFor(rows: number): void {
  requestProof({ proveSteps: { rows } });
}

/** A step that is seen to change the result leaves nothing to prove. */
export function ProveStepButton({ plans }: { plans: Plans }): ReactNode {
  const isOffered = usePlayground(({ view }) => !view.proveSteps && !isInLesson(view));
  const analysis = analysisOf(plans.answer);
  if (!isOffered || !analysis?.steps.length || plans.step === analysis.culprit) return null;
  return (
    <SolverButton variant="quiet" onClick={() => askFor(USUAL_ROWS)}>
      {plans.step === 'all' ? 'Prove all steps' : 'Prove this step'}
    </SolverButton>
  );
}

export function StepProof({ plans: { answer, step } }: { plans: Plans }): ReactNode {
  const rows = usePlayground(({ view }) => view.proveSteps?.rows);
  const { scenario } = answer;
  const steps = analysisOf(answer)?.steps;
  if (rows === undefined || !steps?.length) return null;
  return step === 'all' ? (
    <AllStepsProof scenario={scenario} steps={steps} rows={rows} />
  ) : (
    <OneStepProof scenario={scenario} step={step} rows={rows} />
  );
}

interface OneStepProofProps {
  readonly scenario: Scenario;
  readonly step: number;
  readonly rows: number;
}

function OneStepProof({ scenario, step, rows }: OneStepProofProps): ReactNode {
  const request = useMemo(
    () => ({ scenario, subject: { step }, rows, namesAssumptions: true }),
    [scenario, step, rows],
  );
  const job = useProof(request, { isAsked: true, onDecline: withdrawStepProof });
  return (
    <ProofPanel job={job} request={request} onRaiseBound={askFor}>
      <CloseProof job={job} />
    </ProofPanel>
  );
}
