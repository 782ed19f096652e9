import type { ReactNode } from 'react';
import type { TabId } from '../../engine/protocol.ts';
import { selectTab } from '../store/edits.ts';
import { usePlayground, useTab } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { TABS } from './tabs.ts';
import styles from './TopBar.module.css';

export function TabNav(): ReactNode {
  const current = useTab();
  // Reading the address sets the tab, and would undo an earlier choice.
  const isStarting = usePlayground((state) => state.visit === 0);
  return (
    <nav className={styles.tabs} aria-label="Sections">
      {(Object.keys(TABS) as TabId[]).map((id) => (
        <Button
          key={id}
          data-tab={id}
          variant="quiet"
          disabled={isStarting}
          aria-label={TABS[id].label + (TABS[id].more ?? '')}
          aria-current={id === current ? 'page' : undefined}
          onClick={() => selectTab(id)}
        >
          <span>
            {TABS[id].label}
            <span className={styles.optional}>{TABS[id].more}</span>
          </span>
        </Button>
      ))}
    </nav>
  );
}
