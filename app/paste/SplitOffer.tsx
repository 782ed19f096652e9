import { useCallback, type ReactNode } from 'react';
import type { Problem } from '../../engine/protocol.ts';
import { applySplit, findSplit } from '../store/paste.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';

/** Reading a longer text unasked would hold up the next run. */
const MOST_CHARACTERS = 1_000_000;

/** For a whole script that was typed, dropped, or brought back by Undo. */
export function SplitOffer({ problem, text }: { problem: Problem; text: string }): ReactNode {
  const { value: split, status } = useRequest(
    useCallback((signal: AbortSignal) => findSplit(problem.source, signal), [problem]),
    { enabled: problem.kind !== 'bind' && text.length <= MOST_CHARACTERS },
  );
  if (status !== 'done' || !split) return null;
  return <Button onClick={() => applySplit(split)}>Split into setup and query</Button>;
}
