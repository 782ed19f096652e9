import { useCallback } from 'react';
import type { Cell, Outcome, Report, TruthName } from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';

/** What a query gives as written, apart from the scenario that the playground runs. */
export function useOutcome(setup: string, query: string): { outcome?: Outcome; error?: string } {
  const { value: report, error } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        askEngine<Report>(signal, (api) =>
          api.reportAside({ setup, query, options: { optimize: false } }),
        ),
      [setup, query],
    ),
  );
  if (!report) return { error };
  if (report.verdict === 'error') return { error: report.problem.message };
  const { original } = report;
  return original.status === 'ok' ? { outcome: original } : { error: original.message };
}

export function truthOf(cell: Cell | undefined): TruthName {
  if (cell === null) return 'UNKNOWN';
  return cell === 't' ? 'TRUE' : 'FALSE';
}
