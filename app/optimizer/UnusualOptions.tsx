import type { ReactNode } from 'react';
import { editOptions } from '../store/edits.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import styles from './OptimizerPanel.module.css';

/** Options that a link or "Run longer" can set, shown only while they need a way back. */
export function UnusualOptions(): ReactNode {
  const { optimize = true, budget = 1 } = usePlayground((state) => state.scenario.options);
  return (
    <>
      {!optimize && (
        <p className={styles.unusual}>
          The optimizer is off.
          <Button size="small" onClick={() => editOptions({ optimize: undefined })}>
            Turn it on
          </Button>
        </p>
      )}
      {budget > 1 && (
        <p className={styles.unusual}>
          Runs may go {budget} times as far.
          <Button size="small" onClick={() => editOptions({ budget: undefined })}>
            Use the usual budget
          </Button>
        </p>
      )}
    </>
  );
}
