import type { ReactNode } from 'react';
import type { TabId } from '../../engine/formats/linkSchema.ts';
import { selectTab } from '../store/edits.ts';
import { useTab } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { TABS } from './tabs.ts';
import styles from './TopBar.module.css';

export function TabNav(): ReactNode {
  const current = useTab();
  return (
    <nav className={styles.tabs} aria-label="Sections">
      {(Object.keys(TABS) as TabId[]).map((id) => (
        <Button
          key={id}
          variant="quiet"
          aria-current={id === current ? 'page' : undefined}
          onClick={() => selectTab(id)}
        >
          {TABS[id].label}
        </Button>
      ))}
    </nav>
  );
}
