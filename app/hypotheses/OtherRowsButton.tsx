import type { ReactNode } from 'react';
import { openDialog } from '../store/dialogs.ts';
import { isEmbedded } from '../store/embedded.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';

/** The way in without a print. Once rows are given, their notice takes its place. */
export function OtherRowsButton(): ReactNode {
  const applies = usePlayground(
    ({ view: { tab = 'optimize', observed } }) => tab === 'optimize' && !observed,
  );
  if (!applies || isEmbedded) return null;
  return (
    <Button
      variant="quiet"
      size="small"
      aria-haspopup="dialog"
      title="Mark the rows that your engine gave, and find the rewrite behind them"
      onClick={() => openDialog('hypotheses')}
    >
      Got other rows?
    </Button>
  );
}
