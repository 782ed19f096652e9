import { expect, test, vi } from 'vitest';
import { createPlayground } from '../../engine/workbench/playground.ts';
import { usePlayground } from './playground.ts';
import { SLOW_MS, startRuns } from './runs.ts';
import { TYPING_PAUSE_MS } from './typingPause.ts';

const api = vi.hoisted(() => ({}));
vi.mock('./navigation.ts', () => ({}));
vi.mock('./engine.ts', () => ({
  askEngine: async (_signal, task) => task(api),
  engineQueue: { call: async (task) => task(api), setRefillTime() {} },
}));

test('the verdict comes back when a slow lead ends after the plans', async () => {
  vi.useFakeTimers();
  Object.assign(api, createPlayground(), {
    prepare() {},
    stepView() {},
    warnings: () => [],
    lead: () => new Promise((resolve) => setTimeout(resolve, 2 * SLOW_MS)),
  });
  const status = () => usePlayground.getState().run.status;
  startRuns();
  usePlayground.setState({
    scenario: { ...usePlayground.getState().scenario, setup: '', query: 'SELECT 1' },
  });

  await vi.advanceTimersByTimeAsync(TYPING_PAUSE_MS + SLOW_MS);
  expect(status()).toBe('slow');
  await vi.advanceTimersByTimeAsync(SLOW_MS);
  expect(status()).toBe('done');
});
