import { lazy, Suspense, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { BugEntry } from '../../engine/protocol.ts';
import { replayedBugs } from '../store/bugSwitches.ts';
import { selectTab } from '../store/edits.ts';
import { selectOptimizerTab, useOptimizerPanel } from '../store/optimizerPanel.ts';
import { usePlayground, type PlaygroundState } from '../store/playground.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { TabList, TabPanel, Tabs } from '../ui/Tabs.tsx';
import { BugRow } from './BugRow.tsx';
import { ExampleStory } from './ExampleStory.tsx';
import { GuardChoice } from './GuardChoice.tsx';
import styles from './OptimizerPanel.module.css';
import { RecursionChoice } from './RecursionChoice.tsx';
import { UnusualOptions } from './UnusualOptions.tsx';

const RulesTab = lazy(() => import('./rules/RulesTab.tsx'));

const TABS = [
  { value: 'bugs', label: 'Bugs' },
  { value: 'rules', label: 'Rules and guards' },
];

const ALWAYS_LISTED = 3;

/** A suggested guard is reached through the choice of guard, and needs no switch besides. */
function needsRow({ markGuard, evidence }: BugEntry): boolean {
  return !(markGuard && evidence === 'suggested');
}

function listedBugs(state: PlaygroundState): BugEntry[] {
  const replayed = replayedBugs(state);
  return state.gallery
    .filter(needsRow)
    .filter((bug, index) => index < ALWAYS_LISTED || replayed.includes(bug));
}

export function OptimizerTabs(): ReactNode {
  const tab = useOptimizerPanel((state) => state.tab);
  const bugs = usePlayground(useShallow(listedBugs));
  return (
    <Tabs value={tab} onChange={selectOptimizerTab}>
      <PanelHeader title="Optimizer">
        <TabList label="Optimizer" tabs={TABS} />
      </PanelHeader>
      <UnusualOptions />
      <TabPanel value="bugs" className={styles.body}>
        <ExampleStory />
        {bugs.map((bug) => (
          <BugRow key={bug.id} bug={bug} />
        ))}
        <button type="button" className={styles.link} onClick={() => selectTab('bugs')}>
          Show all bugs
        </button>
        <GuardChoice />
        <RecursionChoice />
      </TabPanel>
      <TabPanel value="rules">
        <Suspense>
          <RulesTab />
        </Suspense>
      </TabPanel>
    </Tabs>
  );
}
