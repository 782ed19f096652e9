import { proxy } from 'comlink';
import { useCallback, useEffect } from 'react';
import type { Climb, ProofReport, ProofRequest, Scenario } from '../../engine/protocol.ts';
import { SOLVER } from '../solver/solver.ts';
import { useSolverJob, type SolverJob } from '../solver/useSolverJob.ts';
import { showProof } from '../store/shownProof.ts';

/** Going back to a step shows its proof at once. */
const reports = new WeakMap<Scenario, Map<string, ProofReport>>();

export async function askForProof(
  request: ProofRequest,
  signal: AbortSignal,
  onClimb: (climb: Climb) => void,
): Promise<ProofReport> {
  const { scenario, ...question } = request;
  const known = reports.get(scenario) ?? new Map<string, ProofReport>();
  const key = JSON.stringify(question);
  const report =
    known.get(key) ??
    (await SOLVER.call<ProofReport>(signal, (api) => api.prove(request, proxy(onClimb))));
  reports.set(scenario, known.set(key, report));
  return report;
}

export type ProofJob = SolverJob<Partial<Climb>>;

/** `request` must be memoized. */
export function useProof(
  request: ProofRequest,
  options: Parameters<typeof useSolverJob>[1],
): ProofJob {
  const job = useSolverJob<Partial<Climb>>(
    useCallback(
      async (signal, showSoFar) => ({ report: await askForProof(request, signal, showSoFar) }),
      [request],
    ),
    options,
  );
  const report = job.value?.report;
  useEffect(() => showProof(report), [report]);
  return job;
}
