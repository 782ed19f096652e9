/** Each real engine's worker, which is started on first use and kept for the next question. */
import { proxy, wrap, type Remote } from 'comlink';
import type { Job, Opinion, RealEngine, Subject } from '../../engine/protocol.ts';
import { askEngine } from '../store/engine.ts';
import { updateLoading, useLoading } from '../store/downloads.ts';
import { WorkerQueue, type WorkerHandle } from '../store/workerQueue.ts';
import { messageOf } from '../ui/messageOf.ts';
import type { EngineEntry } from './catalogue.ts';
import type { EngineWorker } from './workers/serve.ts';

export interface Consultation {
  readonly job: Job;
  /** One for each query. */
  readonly opinions: readonly Opinion[];
}

/** How long an abandoned query may go on, before starting the engine afresh is the quicker way. */
const PATIENCE_MS = 2000;

const queues = new Map<RealEngine, WorkerQueue<Remote<EngineWorker>>>();

function spawn(entry: EngineEntry, onDeath: () => void): WorkerHandle<Remote<EngineWorker>> {
  const { id, urls, bytes } = entry;
  const worker = entry.spawn();
  const api = wrap<EngineWorker>(worker);
  let isEnded = false;
  const fail = (failure: string): void => {
    updateLoading(id, { failure });
    onDeath();
  };
  const onProgress = (received: number): void => {
    if (!isEnded) updateLoading(id, { progress: received / bytes });
  };
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    fail(event.message || 'Its script did not download.');
  });

  updateLoading(id, { progress: 0, failure: undefined });
  const started = api.start(urls, proxy(onProgress)).then(
    (version) => updateLoading(id, { version, ready: true }),
    (error: unknown) => fail(messageOf(error)),
  );
  return {
    api,
    ping: () => started,
    terminate() {
      isEnded = true;
      worker.terminate();
      updateLoading(id, { ready: false, progress: 0 });
    },
  };
}

function queueOf(entry: EngineEntry): WorkerQueue<Remote<EngineWorker>> {
  let queue = queues.get(entry.id);
  if (!queue) {
    queue = new WorkerQueue((onDeath) => spawn(entry, onDeath));
    queue.setRefillTime(PATIENCE_MS);
    queues.set(entry.id, queue);
  }
  return queue;
}

/** Ends its download or its query at once. Abort the consultation first, or it starts again. */
export function stopEngine(entry: EngineEntry): void {
  queueOf(entry).replace();
}

/** Has a real engine run the subject, and our engine judge the reply. */
export async function consult(
  entry: EngineEntry,
  subject: Subject,
  signal: AbortSignal,
): Promise<Consultation> {
  const { id, name } = entry;
  const job = await askEngine(signal, (api) => api.jobFor(subject, id));
  const replies = await queueOf(entry)
    .call((api) => api.run(job), { signal })
    .catch((error: unknown) => {
      signal.throwIfAborted();
      const { failure } = useLoading.getState()[id];
      stopEngine(entry);
      throw new Error(
        failure === undefined
          ? `${name} crashed: ${messageOf(error)}`
          : `${name} could not be loaded: ${failure}`,
      );
    });
  const opinions = await askEngine(signal, (api) => api.opinionsOn(subject, id, replies));
  return { job, opinions };
}
