import { useMemo } from 'react';
import { useRequest } from '../store/useRequest.ts';
import { SOLVER, useHasSolver } from './solver.ts';

export type Ask<Value> = (signal: AbortSignal, showSoFar: (value: Value) => void) => Promise<Value>;

export interface SolverJob<Value = unknown> {
  readonly status: 'unasked' | 'working' | 'stopped' | 'done' | 'failed';
  /** Until it is `done`, the answer so far. Never the answer to an earlier question. */
  readonly value?: Value;
  readonly error?: string;
  /** Ends the worker too. */
  readonly stop: () => void;
  readonly again: () => void;
}

interface JobOptions {
  readonly isAsked: boolean;
  /** The user stopped the first download, which the next edit must not start again. */
  readonly onDecline: () => void;
}

const STATUSES = { idle: 'stopped', pending: 'working', done: 'done', failed: 'failed' } as const;

/** Runs `ask`, which must be memoized and calls `SOLVER`, for as long as it is asked for. */
export function useSolverJob<Value>(
  ask: Ask<Value>,
  { isAsked, onDecline }: JobOptions,
): SolverJob<Value> {
  const hasSolver = useHasSolver();
  const signed = useMemo((): Ask<{ ask: Ask<Value>; value: Value }> => {
    return async (signal, showSoFar) => {
      let isOver = false;
      // Progress has a channel of its own, and may come in after the answer.
      const value = await ask(signal, (soFar) => isOver || showSoFar({ ask, value: soFar }));
      isOver = true;
      return { ask, value };
    };
  }, [ask]);
  const { status, value, error, stop, again } = useRequest(signed, { enabled: isAsked });
  return {
    status: isAsked ? STATUSES[status] : 'unasked',
    value: isAsked && value?.ask === ask ? value.value : undefined,
    error,
    again,
    stop() {
      stop();
      SOLVER.stop();
      if (!hasSolver) onDecline();
    },
  };
}
