import { lazy, Suspense, type ReactNode } from 'react';
import { selectOptimizerTab, useOptimizerPanel } from '../store/optimizerPanel.ts';
import { usePlayground } from '../store/playground.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { TabList, TabPanel, Tabs } from '../ui/Tabs.tsx';
import styles from './OptimizerPanel.module.css';
import { QueryTab } from './QueryTab.tsx';
import { UnusualOptions } from './UnusualOptions.tsx';

const RulesTab = lazy(() => import('./rules/RulesTab.tsx'));

const TABS = [
  { value: 'query', label: 'This query' },
  { value: 'rules', label: 'Rules and guards' },
];

export function OptimizerTabs(): ReactNode {
  const tab = useOptimizerPanel((state) => state.tab);
  const visit = usePlayground((state) => state.visit);
  return (
    <Tabs value={tab} onChange={selectOptimizerTab}>
      <PanelHeader title="Optimizer">
        <TabList label="Optimizer" tabs={TABS} />
      </PanelHeader>
      <UnusualOptions />
      <TabPanel key={visit} value="query" className={styles.body}>
        <QueryTab />
      </TabPanel>
      <TabPanel value="rules">
        <Suspense>
          <RulesTab />
        </Suspense>
      </TabPanel>
    </Tabs>
  );
}
