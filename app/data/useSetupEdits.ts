import { useLayoutEffect, useRef, useState } from 'react';
import type { EditResult } from '../../engine/protocol.ts';
import { useKeptState } from '../store/keptState.ts';
import { messageOf } from '../ui/messageOf.ts';

export interface SetupEdits {
  /** Runs after the edits before it. Settles with the reason if the edit was refused. */
  apply(edit: (setup: string) => Promise<EditResult>): Promise<string | undefined>;
  undo(): void;
  redo(): void;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly isBusy: boolean;
}

/** Setups in the order in which the grids made them, and the one that is showing. */
interface History {
  readonly setups: readonly string[];
  readonly position: number;
}

const MOST_STEPS = 200;
const MOST_CHARACTERS = 200_000_000;

/** A change from elsewhere starts the history anew, so that Undo never takes back typed SQL. */
function historyAt(history: History, setup: string): History {
  return history.setups[history.position] === setup ? history : { setups: [setup], position: 0 };
}

function extended({ setups, position }: History, setup: string): History {
  const room = Math.min(MOST_STEPS, Math.ceil(MOST_CHARACTERS / (setup.length + 1)));
  const kept = [...setups.slice(0, position + 1).slice(-room), setup];
  return { setups: kept, position: kept.length - 1 };
}

export function useSetupEdits(setup: string, onChange: (setup: string) => void): SetupEdits {
  const [history, setHistory] = useKeptState<History>('grid history', {
    setups: [setup],
    position: 0,
  });
  const [waiting, setWaiting] = useState(0);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  // Queued edits outlive the render that made them, and may follow each other within one.
  const latest = useRef({ history, onChange });
  useLayoutEffect(() => {
    latest.current.onChange = onChange;
  }, [onChange]);
  useLayoutEffect(() => {
    latest.current.history = historyAt(latest.current.history, setup);
  }, [setup]);

  function moveTo(next: History): void {
    latest.current.history = next;
    setHistory(next);
    latest.current.onChange(next.setups[next.position]);
  }

  function enqueue<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    setWaiting((count) => count + 1);
    const result = queue.current.then(task).finally(() => setWaiting((count) => count - 1));
    queue.current = result;
    return result;
  }

  async function run(edit: Parameters<SetupEdits['apply']>[0]): Promise<string | undefined> {
    const before = latest.current.history;
    const text = before.setups[before.position];
    const result = await edit(text).catch((error: unknown) => ({ error: messageOf(error) }));
    if ('error' in result) return result.error;
    if (latest.current.history !== before) return 'The setup was changed meanwhile. Try again.';
    if (result.setup !== text) moveTo(extended(before, result.setup));
    return undefined;
  }

  function step(by: number): void {
    const { setups, position } = latest.current.history;
    if (position + by in setups) moveTo({ setups, position: position + by });
  }

  const { setups, position } = historyAt(history, setup);
  return {
    apply: (edit) => enqueue(() => run(edit)),
    undo: () => void enqueue(() => step(-1)),
    redo: () => void enqueue(() => step(1)),
    canUndo: position > 0,
    canRedo: position < setups.length - 1,
    isBusy: waiting > 0,
  };
}
