import type { ReactNode } from 'react';
import { usePlayground } from '../store/playground.ts';
import { dismissLoadedFind, editSearch, undoLoadFind, useLoadedFind } from '../store/search.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';

export function FindSmallestButton(): ReactNode {
  const hasNoTables = usePlayground(({ answer }) => answer?.report.tables.length === 0);
  if (hasNoTables) return null;
  return (
    <Button
      title="Take out every row that the difference does not need"
      onClick={() => editSearch({ shrinks: true })}
    >
      Find smallest data
    </Button>
  );
}

/** Offers Undo until the loaded data is edited. */
export function LoadedFindNotice(): ReactNode {
  const loaded = useLoadedFind((state) => state.loaded);
  const isUntouched = usePlayground(({ scenario }) => scenario.setup === loaded?.setup);
  if (!isUntouched || loaded?.isDismissed) return null;
  const undo = (
    <Button size="small" onClick={undoLoadFind}>
      Undo
    </Button>
  );
  return (
    <Notice tone="plain" actions={undo} onDismiss={dismissLoadedFind}>
      {loaded?.message}
    </Notice>
  );
}
