import type { ReactNode } from 'react';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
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
            {visit > 0 ? <Workspace /> : <Starting />}
          </ErrorBoundary>
        </main>
      </div>
    </ErrorBoundary>
  );
}

function Starting(): ReactNode {
  const hasFailed = usePlayground((state) => state.run.status === 'failed');
  if (!hasFailed) return <Placeholder title="Starting the engine…" />;
  return (
    <Placeholder role="alert" title="The engine did not start.">
      <p>It may not have downloaded. Your drafts are safe.</p>
      <Button onClick={() => location.reload()}>Try again</Button>
    </Placeholder>
  );
}
