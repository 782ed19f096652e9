import { wrap, type Remote } from 'comlink';
import type { EngineApi } from '../../engine/protocol.ts';
import { sendingEdits } from '../../engine/workbench/longTexts.ts';
import { WorkerQueue, type WorkerHandle } from './workerQueue.ts';

type Engine = Remote<EngineApi>;

export function connect<Api extends { ping(): void }>(
  worker: Worker,
  onDeath: () => void,
): WorkerHandle<Remote<Api>> {
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onDeath();
  });
  worker.addEventListener('messageerror', onDeath);
  const api = wrap<Api>(sendingEdits(worker));
  return {
    api,
    ping: () => (api as Remote<{ ping(): void }>).ping(),
    terminate: () => worker.terminate(),
  };
}

export const engineQueue = new WorkerQueue((onDeath) => ({
  ...connect<EngineApi>(
    new Worker(new URL('../../engine/worker.ts', import.meta.url), { type: 'module' }),
    onDeath,
  ),
  answersWhileWaiting: true,
}));

/** For a question that may take long: it gives way to edits and new runs. */
export function askEngine<Value>(
  signal: AbortSignal,
  task: (api: Engine) => Promise<Value>,
): Promise<Value> {
  return engineQueue.call(task, { signal, givesWay: true });
}

/** The worker's methods. A call goes ahead of a long run, and outlives the worker's replacement. */
export const engine = new Proxy({} as Engine, {
  get:
    (_target, method: keyof EngineApi) =>
    (...args: unknown[]): Promise<unknown> =>
      engineQueue.call((api) => (api[method] as (...args: unknown[]) => Promise<unknown>)(...args)),
});
