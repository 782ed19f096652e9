import type { Scenario } from '../../engine/protocol.ts';
import { messageOf } from '../ui/messageOf.ts';
import { engineQueue } from './engine.ts';
import { usePlayground } from './playground.ts';

/** The setup that the worker has loaded or is loading. It outlasts edits of the query. */
let load:
  Readonly<{ scenario: Scenario; control: AbortController; done: Promise<void> }> | undefined;

export function loadSetup(scenario: Scenario): Promise<void> {
  if (load && holdsSetup(scenario)) return load.done;
  const { setup, options } = scenario;
  const control = new AbortController();
  const startedAt = performance.now();
  const done = engineQueue
    .call((api) => api.prepare(setup, options), { signal: control.signal })
    .then(() => engineQueue.setRefillTime(performance.now() - startedAt));
  load = { scenario, control, done };
  return done;
}

export function holdsSetup({ setup, options }: Scenario): boolean {
  return load?.scenario.setup === setup && load.scenario.options.dialect === options.dialect;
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
