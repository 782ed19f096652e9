import { useCallback, type ReactNode } from 'react';
import { assumedTables } from '../../engine/base/draftLabel.ts';
import { editText } from '../store/edits.ts';
import { engineQueue } from '../store/engine.ts';
import { usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';

/** For a query that names tables which the setup lacks, or columns which a drafted table lacks. */
export function DraftOffer(): ReactNode {
  const scenario = usePlayground((state) => state.scenario);
  const isAnswered = usePlayground(({ answer }) => answer?.scenario.query === scenario.query);
  const { value: setup, status } = useRequest(
    useCallback(
      (signal: AbortSignal) => engineQueue.call((api) => api.draftSetup(scenario), { signal }),
      [scenario],
    ),
    { enabled: isAnswered },
  );

  if (status !== 'done' || setup === undefined) return null;
  const addsTables = assumedTables(setup).length > assumedTables(scenario.setup).length;
  return (
    <Button
      variant="primary"
      title={
        addsTables
          ? 'Guess their columns from the query, and add a few rows with NULLs'
          : 'Add them to the drafted tables, whose rows stay'
      }
      onClick={() => editText({ setup })}
    >
      Draft the missing {addsTables ? 'tables' : 'columns'}
    </Button>
  );
}
