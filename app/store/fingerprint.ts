/** Keeps the fingerprint of the results on show ready, so that copying a link waits for nothing. */
import { create } from 'zustand';
import { MOST_INFLATED_BYTES } from '../../engine/workbench/links/link.ts';
import type { LinkState } from '../../engine/protocol.ts';
import { askEngine } from './engine.ts';
import {
  recordedFingerprint,
  showSameResults,
  usePlayground,
  type PlaygroundState,
} from './playground.ts';
import { TYPING_PAUSE_MS } from './typingPause.ts';

interface Findings extends Pick<LinkState, 'fingerprint'> {
  /** How the results differ from those that the opened link recorded. */
  readonly changes: readonly string[];
}

export const useFingerprint = create<Findings>(() => ({ changes: [] }));

let control: AbortController | undefined;

export function startFingerprints(): void {
  usePlayground.subscribe((state, previous) => {
    if (!showSameResults(state, previous) || state.run.status === 'stopped') {
      control?.abort();
      control = undefined;
      useFingerprint.setState({ fingerprint: undefined, changes: [] });
    }
    if (control || !isSettled(state)) return;
    // No link could hold it.
    if (state.scenario.setup.length > MOST_INFLATED_BYTES) return;
    const { signal } = (control = new AbortController());
    // The comparison itself waits for a pause in the typing, and goes first.
    const delay = state.view.tab === 'compare' ? 2 * TYPING_PAUSE_MS : 0;
    // A link without a fingerprint is still a good link.
    setTimeout(() => void takeFingerprint(state, signal).catch(() => {}), delay);
  });
}

function isSettled({ run, answer, scenario }: PlaygroundState): boolean {
  return run.status === 'done' && answer?.scenario === scenario;
}

async function takeFingerprint(state: PlaygroundState, signal: AbortSignal): Promise<void> {
  const { scenario, view } = state;
  const findings = await askEngine(signal, (api) =>
    api.checkResults({ scenario, view, fingerprint: recordedFingerprint(state) }),
  );
  if (!signal.aborted) useFingerprint.setState(findings);
}

export function dismissChanges(): void {
  useFingerprint.setState({ changes: [] });
}
