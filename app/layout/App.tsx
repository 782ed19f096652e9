import type { ReactNode } from 'react';
import { usePlayground } from '../store/playground.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import styles from './App.module.css';
import { PageNotices } from './PageNotices.tsx';
import { TopBar } from './TopBar.tsx';
import { Workspace } from './Workspace.tsx';

export function App(): ReactNode {
  const visit = usePlayground((state) => state.visit);
  return (
    <ErrorBoundary what="The page">
      <div className={styles.app}>
        <TopBar />
        <PageNotices />
        <main className={styles.main}>
          <ErrorBoundary what="The playground" resetKey={visit}>
            {visit > 0 && <Workspace />}
          </ErrorBoundary>
        </main>
      </div>
    </ErrorBoundary>
  );
}
