import { useCallback } from 'react';
import type { Remote } from 'comlink';
import type { EngineApi } from '../../engine/protocol.ts';
import { useAnswer } from '../data/useAnswer.ts';
import { engineQueue } from '../store/engine.ts';

interface Asked<Value> {
  readonly value?: Value;
  readonly error?: string;
  /** An answer is on its way. Until then `value` is the one before. */
  readonly isPending: boolean;
}

/** The worker's answer to `ask`, which must be memoized. It gives way to edits and new runs. */
export function useAsked<Value>(
  ask: (api: Remote<EngineApi>) => Promise<Value | undefined>,
): Asked<Value> {
  const { answer, isStale } = useAnswer(
    useCallback(
      async (signal: AbortSignal) => ({
        value: await engineQueue.call(ask, { signal, givesWay: true }),
      }),
      [ask],
    ),
  );
  return { ...answer, isPending: isStale };
}
