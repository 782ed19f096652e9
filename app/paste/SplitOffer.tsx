import { useEffect, useState, type ReactNode } from 'react';
import type { Problem } from '../../engine/protocol.ts';
import { applySplit, findSplit } from '../store/paste.ts';
import type { Split } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';

/** Reading a longer text unasked would hold up the next run. */
const MOST_CHARACTERS = 1_000_000;

/** For a whole script that was typed, dropped, or brought back by Undo. */
export function SplitOffer({ problem, text }: { problem: Problem; text: string }): ReactNode {
  const [offer, setOffer] = useState<{ problem: Problem; split?: Split }>();

  useEffect(() => {
    if (problem.kind === 'bind' || text.length > MOST_CHARACTERS) return;
    findSplit(problem.source).then(
      (split) => setOffer({ problem, split }),
      () => setOffer(undefined),
    );
  }, [problem, text]);

  const split = offer?.problem === problem ? offer.split : undefined;
  if (!split) return null;
  return <Button onClick={() => applySplit(split)}>Split into setup and query</Button>;
}
