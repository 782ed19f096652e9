/** Runs a search in its own worker, slice by slice, for as long as its request is on show. */
import { useEffect, useState } from 'react';
import type { SearchReport, SearchRequest, SearchWorkerApi } from '../../engine/protocol.ts';
import { connect } from '../store/engine.ts';
import { WorkerQueue } from '../store/workerQueue.ts';
import { messageOf } from '../ui/messageOf.ts';

export const searchQueue = new WorkerQueue((onDeath) =>
  connect<SearchWorkerApi>(
    new Worker(new URL('../../engine/searchWorker.ts', import.meta.url), { type: 'module' }),
    onDeath,
  ),
);

/** The request that the worker holds, so that a stopped search goes on from where it was. */
let started: SearchRequest | undefined;

async function advance(
  request: SearchRequest,
  limit: number,
  signal: AbortSignal,
): Promise<SearchReport> {
  for (;;) {
    if (started !== request) {
      started = undefined;
      await searchQueue.call((api) => api.start(request), { signal });
      started = request;
    }
    const report = await searchQueue.call((api) => api.advance(limit), { signal });
    if (report) return report;
    // The worker was replaced, and has forgotten it.
    started = undefined;
  }
}

interface Outcome {
  readonly request: SearchRequest;
  readonly limit: number;
  readonly report?: SearchReport;
  readonly error?: string;
}

export interface SearchState extends Pick<Outcome, 'report' | 'error'> {
  readonly status: 'running' | 'stopped' | 'ended';
  readonly stop: () => void;
  readonly resume: () => void;
}

/** `request` must be memoized. `limit` is the most databases to try. */
export function useSearch(request: SearchRequest, limit: number): SearchState {
  const [outcome, setOutcome] = useState<Outcome>();
  const [stopped, setStopped] = useState<SearchRequest>();
  const isStopped = stopped === request;

  useEffect(() => {
    if (isStopped) return undefined;
    const control = new AbortController();
    const { signal } = control;
    async function follow(): Promise<void> {
      let report: SearchReport;
      do {
        report = await advance(request, limit, signal);
        signal.throwIfAborted();
        setOutcome({ request, limit, report });
      } while (!report.isAtRest);
    }
    follow().catch((error: unknown) => {
      if (!signal.aborted) setOutcome({ request, limit, error: messageOf(error) });
    });
    return () => control.abort();
  }, [request, limit, isStopped]);

  const { report, error } = outcome?.request === request ? outcome : {};
  const hasEnded = error !== undefined || (report?.isAtRest && outcome?.limit === limit);
  return {
    report,
    error,
    status: hasEnded ? 'ended' : isStopped ? 'stopped' : 'running',
    stop: () => setStopped(request),
    resume: () => setStopped(undefined),
  };
}
