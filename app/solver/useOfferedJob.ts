import { useState } from 'react';
import { useHasSolver } from './solver.ts';
import { useSolverJob, type Ask, type SolverJob } from './useSolverJob.ts';

export interface OfferedJob<Value = unknown> extends SolverJob<Value> {
  readonly accept: () => void;
}

/** A job that waits for a click while it would cost a download, and else runs wherever it is useful. */
export function useOfferedJob<Value>(ask: Ask<Value>, isUseful: boolean): OfferedJob<Value> {
  const [isAccepted, setAccepted] = useState(false);
  const hasSolver = useHasSolver();
  const job = useSolverJob(ask, {
    isAsked: isUseful && (isAccepted || hasSolver),
    onDecline: () => setAccepted(false),
  });
  return { ...job, accept: () => setAccepted(true) };
}
