import type { ReactNode } from 'react';
import { bugsOn } from '../store/bugSwitches.ts';
import { editOptions } from '../store/edits.ts';
import { openPage } from '../store/navigation.ts';
import { usePlayground } from '../store/playground.ts';
import { Choice } from './Choice.tsx';
import styles from './OptimizerPanel.module.css';
import { MODES_DIFFER } from './recursionExample.ts';

const MODES = [
  {
    value: 'conservative',
    label: 'Conservative',
    meaning: 'Every work table column may be NULL.',
  },
  {
    value: 'fixpoint',
    label: 'Fixpoint',
    meaning: 'Only the columns that a NULL can reach may be NULL.',
  },
  {
    value: 'all-nullable',
    label: 'All nullable',
    meaning: 'Every output column may be NULL: sound, but blunt.',
  },
] as const;

function openExample(): void {
  openPage({ scenario: { setup: '', query: MODES_DIFFER, options: {} } });
}

export function RecursionChoice({ modesAgree }: { modesAgree: boolean }): ReactNode {
  const mode = usePlayground((state) => state.scenario.options.recursion ?? 'conservative');
  const isOverridden = usePlayground((state) =>
    bugsOn(state).some((bug) => bug.overridesRecursion),
  );
  const overridden = MODES.map((option) => ({
    ...option,
    meaning: 'The bug overrides this until it is fixed.',
  }));
  return (
    <Choice
      label="Nullability in a recursive CTE"
      options={isOverridden ? overridden : MODES}
      value={mode}
      remark={
        modesAgree && (
          <>
            All three modes give the same answer here.{' '}
            <button type="button" className={styles.link} onClick={openExample}>
              Open a query on which they differ
            </button>
          </>
        )
      }
      onChange={(recursion) => editOptions({ recursion })}
    />
  );
}
