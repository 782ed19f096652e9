import type { ReactNode } from 'react';
import type { SolverJob } from '../solver/useSolverJob.ts';
import { requestProof } from '../store/proofRequests.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';

export function withdrawStepProof(): void {
  requestProof({ proveSteps: undefined });
}

export function CloseProof({ job }: { job: SolverJob }): ReactNode {
  function close(): void {
    if (job.status === 'working') job.stop();
    withdrawStepProof();
  }
  return (
    <Button variant="quiet" size="small" aria-label="Close the proof" onClick={close}>
      <Icon name="close" />
    </Button>
  );
}
