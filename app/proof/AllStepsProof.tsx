import { useCallback, type ReactNode } from 'react';
import type { ProofReport, Scenario, StepReport } from '../../engine/protocol.ts';
import { SolverStatus } from '../solver/SolverControls.tsx';
import { useSolverJob } from '../solver/useSolverJob.ts';
import { selectStep } from '../store/edits.ts';
import { CloseProof, withdrawStepProof } from './CloseProof.tsx';
import styles from './Proof.module.css';
import { Provisos } from './ProofDetails.tsx';
import { Headline, ProofFrame } from './ProofPanel.tsx';
import { tallyOf } from './stepTally.ts';
import { askForProof } from './useProof.ts';

interface AllStepsProofProps {
  readonly scenario: Scenario;
  readonly steps: readonly StepReport[];
  readonly rows: number;
}

/** Proves the steps in turn, and lists those that fall short of a proof. */
export function AllStepsProof({ scenario, steps, rows }: AllStepsProofProps): ReactNode {
  const count = steps.length;
  const job = useSolverJob<readonly ProofReport[]>(
    useCallback(
      async (signal, showSoFar) => {
        const reports: ProofReport[] = [];
        for (let step = 0; step < count; step++) {
          const request = { scenario, subject: { step }, rows, namesAssumptions: false };
          reports.push(await askForProof(request, signal, () => {}));
          showSoFar([...reports]);
        }
        return reports;
      },
      [scenario, count, rows],
    ),
    { isAsked: true, onDecline: withdrawStepProof },
  );
  const reports = job.value ?? [];
  const tally = job.status === 'done' ? tallyOf(reports.map(({ verdict }) => verdict)) : undefined;
  const provisos = reports.flatMap((report) => ('provisos' in report ? report.provisos : []));
  const current = Math.min(reports.length + 1, count);
  return (
    <ProofFrame job={job} verdict={tally?.verdict}>
      <div className={styles.line}>
        {tally && <Headline {...tally}>Select a step for its data and constraints.</Headline>}
        <SolverStatus job={job} activity={`Proving step ${current} of ${count}…`} />
        <CloseProof job={job} />
      </div>
      {reports.map(
        (report, step) =>
          report.verdict !== 'proved' && (
            <p key={step} className={styles.detail}>
              <button type="button" className={styles.link} onClick={() => selectStep(step)}>
                Step {step + 1}, {steps[step].title}
              </button>
              : {shortfallOf(report)}
            </p>
          ),
      )}
      {tally && <Provisos provisos={[...new Set(provisos)]} />}
    </ProofFrame>
  );
}

function shortfallOf(report: ProofReport): string {
  if (report.verdict === 'different') return 'It goes wrong on some data.';
  return report.verdict === 'unknown' ? report.detail : report.headline;
}
