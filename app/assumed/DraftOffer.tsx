import { useEffect, useState, type ReactNode } from 'react';
import { assumedTables } from '../../engine/base/draftLabel.ts';
import type { Scenario } from '../../engine/protocol.ts';
import { editText } from '../store/edits.ts';
import { engine } from '../store/engine.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';

/** For a query that names tables which the setup lacks, or columns which a drafted table lacks. */
export function DraftOffer(): ReactNode {
  const scenario = usePlayground((state) => state.scenario);
  const isAnswered = usePlayground(({ answer }) => answer?.scenario.query === scenario.query);
  const [offer, setOffer] = useState<{ scenario: Scenario; setup?: string }>();

  useEffect(() => {
    if (!isAnswered) return;
    engine.draftSetup(scenario).then(
      (setup) => setOffer({ scenario, setup }),
      () => setOffer(undefined),
    );
  }, [scenario, isAnswered]);

  const setup = offer?.scenario === scenario ? offer.setup : undefined;
  if (setup === undefined) return null;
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
