import type { Scenario } from '../../engine/protocol.ts';
import { messageOf } from '../ui/messageOf.ts';
import { engineQueue } from './engine.ts';
import { usePlayground } from './playground.ts';

/** The setup that the worker has loaded or is loading. It outlasts edits of the query. */
let load: Readonly<{ setup: string; control: AbortController; done: Promise<void> }> | undefined;

export function loadSetup({ setup, options }: Scenario): Promise<void> {
  if (load?.setup === setup) return load.done;
  const control = new AbortController();
  const startedAt = performance.now();
  const done = engineQueue
    .call((api) => api.prepare(setup, options), { signal: control.signal })
    .then(() => engineQueue.setRefillTime(performance.now() - startedAt));
  load = { setup, control, done };
  return done;
}

export function holdsSetup(setup: string): boolean {
  return load?.setup === setup;
}

export function forgetSetup(): void {
  load?.control.abort();
  load = undefined;
  engineQueue.setRefillTime(0);
}

/** Shows the failure. The worker may have lost the setup with it. */
export function failRun(error: unknown): void {
  forgetSetup();
  const message = messageOf(error);
  usePlayground.setState({ run: { status: 'failed', message } });
}
