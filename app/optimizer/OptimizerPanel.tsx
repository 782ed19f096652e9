import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { BugEntry } from '../../engine/bugs/entry.ts';
import { replayedBugs } from '../store/bugSwitches.ts';
import { usePlayground, type PlaygroundState } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { AllBugsDialog } from './AllBugsDialog.tsx';
import { BugRow } from './BugRow.tsx';
import { GuardChoice } from './GuardChoice.tsx';
import styles from './OptimizerPanel.module.css';
import { RecursionChoice } from './RecursionChoice.tsx';
import { UnusualOptions } from './UnusualOptions.tsx';

const ALWAYS_LISTED = 5;

function listedBugs(state: PlaygroundState): BugEntry[] {
  const replayed = replayedBugs(state);
  return state.gallery.filter((bug, index) => index < ALWAYS_LISTED || replayed.includes(bug));
}

export function OptimizerPanel(): ReactNode {
  const bugs = usePlayground(useShallow(listedBugs));
  const [showsAll, setShowsAll] = useState(false);

  return (
    <Pane label="Optimizer">
      <PanelHeader title="Optimizer">
        <Button variant="quiet" size="small" onClick={() => setShowsAll(true)}>
          Show all bugs
        </Button>
      </PanelHeader>
      <div className={styles.body}>
        <UnusualOptions />
        {bugs.map((bug) => (
          <BugRow key={bug.id} bug={bug} />
        ))}
        <GuardChoice />
        <RecursionChoice />
      </div>
      {showsAll && <AllBugsDialog onClose={() => setShowsAll(false)} />}
    </Pane>
  );
}
