import { lazy, Suspense, useLayoutEffect, useRef, type ReactNode } from 'react';
import { isEmbedded } from '../store/embedded.ts';
import { usePlayground, useTab } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import styles from './App.module.css';
import { PageNotices } from './PageNotices.tsx';
import { TABS } from './tabs.ts';
import { TopBar } from './TopBar.tsx';

const EmbedBar = lazy(() => import('../embed/EmbedBar.tsx'));
const EmbeddedWorkspace = lazy(() => import('../embed/EmbeddedWorkspace.tsx'));

export function App(): ReactNode {
  const visit = usePlayground((state) => state.visit);
  const tab = useTab();
  const Content = isEmbedded && tab === 'optimize' ? EmbeddedWorkspace : TABS[tab].Content;
  const main = useRef<HTMLElement>(null);
  // Where the panels are stacked, an example opened from far below starts at its verdict.
  useLayoutEffect(() => {
    main.current?.scrollTo({ top: 0 });
  }, [visit, tab]);
  return (
    <ErrorBoundary what="The page">
      <div className={styles.app}>
        <Suspense>{isEmbedded ? <EmbedBar /> : <TopBar />}</Suspense>
        <PageNotices />
        <main ref={main} className={styles.main}>
          <ErrorBoundary what="The playground" resetKey={`${visit} ${tab}`}>
            <Suspense>{visit > 0 ? <Content /> : <Starting />}</Suspense>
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
