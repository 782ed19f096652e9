/** Runs a search in its own worker, slice by slice, for as long as its request is on show. */
import type { Remote } from 'comlink';
import { useCallback } from 'react';
import type { SearchReport, SearchRequest, SearchWorkerApi } from '../../engine/protocol.ts';
import { connect } from '../store/engine.ts';
import { useRequest } from '../store/useRequest.ts';
import { WorkerQueue, type WorkerHandle } from '../store/workerQueue.ts';

export function startSearchWorker(onDeath: () => void): WorkerHandle<Remote<SearchWorkerApi>> {
  return connect<SearchWorkerApi>(
    new Worker(new URL('../../engine/searchWorker.ts', import.meta.url), { type: 'module' }),
    onDeath,
  );
}

export const searchQueue = new WorkerQueue(startSearchWorker);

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

interface Progress {
  readonly request: SearchRequest;
  readonly report: SearchReport;
}

export interface SearchState {
  readonly status: 'running' | 'stopped' | 'ended';
  readonly report?: SearchReport;
  readonly error?: string;
  readonly stop: () => void;
  readonly resume: () => void;
}

const STATUSES = { pending: 'running', idle: 'stopped', done: 'ended', failed: 'ended' } as const;

/** `request` must be memoized. `limit` is the most databases to try. */
export function useSearch(request: SearchRequest, limit: number): SearchState {
  const { status, value, error, stop, again } = useRequest<Progress>(
    useCallback(
      async (signal, showSoFar) => {
        for (;;) {
          const report = await advance(request, limit, signal);
          if (report.isAtRest) return { request, report };
          showSoFar({ request, report });
        }
      },
      [request, limit],
    ),
  );
  const report = value?.request === request ? value.report : undefined;
  return { status: STATUSES[status], report, error, stop, resume: again };
}
