/** A worker whose files are fetched on first use, and which is kept for the next question. */
import { proxy, wrap, type Remote } from 'comlink';
import { updateLoading, useLoading, type DownloadId } from '../store/downloads.ts';
import { WorkerQueue, type WorkerHandle } from '../store/workerQueue.ts';
import { messageOf } from '../ui/messageOf.ts';
import type { Startable } from './workers/serve.ts';

/** How long an abandoned call may go on, before starting the worker afresh is the quicker way. */
const PATIENCE_MS = 2000;

type PackedFile = Readonly<{ url: string; bytes: number }>;

export interface Download<Api, Id extends DownloadId = DownloadId> {
  readonly id: Id;
  readonly name: string;
  readonly urls: readonly string[];
  /** The size of its files. */
  readonly bytes: number;
  /** A failure ends the worker, and its message says whether it had started. */
  readonly call: <Value>(
    signal: AbortSignal,
    task: (api: Remote<Api>) => Promise<Value>,
  ) => Promise<Value>;
  /** Ends its download or its work at once. Abort the call first, or it starts again. */
  readonly stop: () => void;
}

function start<Api>(
  worker: Worker,
  { id, urls, bytes }: Download<Api>,
  onDeath: () => void,
): WorkerHandle<Remote<Api>> {
  const api = wrap<Api>(worker);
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
  const started = (api as unknown as Remote<Startable>).start(urls, proxy(onProgress)).then(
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

export function onDemand<Api, Id extends DownloadId = DownloadId>(
  id: Id,
  name: string,
  files: readonly PackedFile[],
  spawn: () => Worker,
): Download<Api, Id> {
  const queue = new WorkerQueue<Remote<Api>>((onDeath) => start(spawn(), download, onDeath));
  queue.setRefillTime(PATIENCE_MS);
  const download: Download<Api, Id> = {
    id,
    name,
    urls: files.map(({ url }) => new URL(url, location.href).href),
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    call: (signal, task) =>
      queue.call(task, { signal }).catch((error: unknown) => {
        signal.throwIfAborted();
        const { failure } = useLoading.getState()[id];
        queue.replace();
        throw new Error(
          failure === undefined
            ? `${name} crashed: ${messageOf(error)}`
            : `${name} could not be loaded: ${failure}`,
        );
      }),
    stop: () => queue.replace(),
  };
  return download;
}
