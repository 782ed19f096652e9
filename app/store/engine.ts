import { wrap, type Remote } from 'comlink';
import type { EngineApi } from '../../engine/worker.ts';
import { WorkerQueue, type WorkerHandle } from './workerQueue.ts';

type Engine = Remote<EngineApi>;

function spawn(onDeath: () => void): WorkerHandle<Engine> {
  const worker = new Worker(new URL('../../engine/worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onDeath();
  });
  worker.addEventListener('messageerror', onDeath);
  const api = wrap<EngineApi>(worker);
  return { api, ping: () => api.ping(), terminate: () => worker.terminate() };
}

export const engineQueue = new WorkerQueue(spawn);

/** The worker's methods. A call goes ahead of a long run, and outlives the worker's replacement. */
export const engine = new Proxy({} as Engine, {
  get:
    (_target, method: keyof EngineApi) =>
    (...args: unknown[]): Promise<unknown> =>
      engineQueue.call((api) => (api[method] as (...args: unknown[]) => Promise<unknown>)(...args)),
});
