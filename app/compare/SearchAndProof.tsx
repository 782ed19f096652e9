import { useEffect, useMemo, type ReactNode } from 'react';
import type { PairAnalysis } from '../../engine/protocol.ts';
import { ProofPanel } from '../proof/ProofPanel.tsx';
import { useProof } from '../proof/useProof.ts';
import { SearchOutcome } from '../search/SearchPanel.tsx';
import { hasFoundNothing, useShownSearch } from '../search/useShownSearch.ts';
import { SolverButton } from '../solver/SolverControls.tsx';
import { useHasSolver } from '../solver/solver.ts';
import { usePlayground } from '../store/playground.ts';
import { requestProof, USUAL_ROWS } from '../store/proofRequests.ts';
import type { PairAnswer } from './useComparison.ts';

function askFor(rows: number): void {
  requestProof({ prove: { rows } });
}

function withdraw(): void {
  requestProof({ prove: undefined });
}

/** The search goes first. Where it finds nothing, the solver may take over. */
export function SearchAndProof({ scenario, pair, report }: PairAnswer<PairAnalysis>): ReactNode {
  const other = pair.right;
  const subject = { scenario, other, verdict: report.verdict };
  const search = useShownSearch(subject);
  // A claim must not stand beside a text that it is not about.
  const isCurrent = usePlayground(
    (state) => state.scenario === scenario && state.view.otherQuery === other,
  );
  const canProve = isCurrent && report.verdict !== 'different' && hasFoundNothing(search);
  const asked = usePlayground(({ view }) => view.prove);
  const rows = asked?.rows ?? USUAL_ROWS;

  // As a request like any other, so that a link to this screen proves it too.
  const runsUnasked = useHasSolver() && canProve && !asked;
  useEffect(() => {
    if (runsUnasked) askFor(USUAL_ROWS);
  }, [runsUnasked]);

  const request = useMemo(
    () => ({ scenario, subject: { other }, rows, namesAssumptions: true }),
    [scenario, other, rows],
  );
  const job = useProof(request, { isAsked: canProve && asked !== undefined, onDecline: withdraw });
  const verdict = job.value?.report?.verdict;
  return (
    <>
      <SearchOutcome
        {...subject}
        search={search}
        isSettled={verdict === 'proved' || verdict === 'different'}
      >
        {canProve && !asked && (
          <SolverButton onClick={() => askFor(USUAL_ROWS)}>Prove</SolverButton>
        )}
      </SearchOutcome>
      {job.status !== 'unasked' && <ProofPanel job={job} request={request} onRaiseBound={askFor} />}
    </>
  );
}
