import { useCallback, useState, type ReactNode } from 'react';
import type { Scenario } from '../../engine/protocol.ts';
import { startSearchWorker } from '../search/useSearch.ts';
import { isInLesson, usePlayground } from '../store/playground.ts';
import { loadFind } from '../store/search.ts';
import { useRequest } from '../store/useRequest.ts';
import { WorkerQueue } from '../store/workerQueue.ts';
import { Button } from '../ui/Button.tsx';

/** Filling is one long call, which would hold up the slices of a search. */
const fillQueue = new WorkerQueue(startSearchWorker);

const REACHED = 'The empty tables now have a few rows, chosen to put this query to work.';
const UNREACHED =
  'The empty tables now have a few rows, but none was found that reaches the result.';

async function fill(scenario: Scenario, signal: AbortSignal): Promise<void> {
  const filled = await fillQueue.call((api) => api.fillTables(scenario), { signal });
  if (!filled) throw new Error('No rows were found that fit these tables and this query.');
  if (usePlayground.getState().scenario !== scenario) return;
  loadFind(filled.setup, filled.reachesResult ? REACHED : UNREACHED);
}

export function FillButton({ scenario }: { scenario: Scenario }): ReactNode {
  const isLesson = usePlayground(({ view }) => isInLesson(view));
  const [askedFor, setAskedFor] = useState<Scenario>();
  const { status, error, stop, again } = useRequest(
    useCallback((signal: AbortSignal) => fill(scenario, signal), [scenario]),
    { enabled: askedFor === scenario },
  );
  if (isLesson) return null;
  const isWorking = status === 'pending';

  function start(): void {
    if (askedFor === scenario) again();
    else setAskedFor(scenario);
  }

  return (
    <>
      {error && <p role="alert">{error}</p>}
      <Button variant={isWorking ? 'outline' : 'primary'} onClick={isWorking ? stop : start}>
        {isWorking ? 'Stop looking for rows' : 'Fill with rows'}
      </Button>
    </>
  );
}
