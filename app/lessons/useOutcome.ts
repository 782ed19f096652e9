import { useCallback } from 'react';
import type { Cell, Outcome, Report, TruthName } from '../../engine/protocol.ts';
import { useAsked } from '../why/useAsked.ts';

/** What a query gives as written, apart from the scenario that the playground runs. */
export function useOutcome(setup: string, query: string): { outcome?: Outcome; error?: string } {
  const { value: report, error } = useAsked<Report>(
    useCallback(
      (api) => api.reportAside({ setup, query, options: { optimize: false } }),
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
