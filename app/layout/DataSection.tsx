import { lazy, Suspense, type ReactNode } from 'react';
import { SqlEditor } from '../editor/SqlEditor.tsx';
import { editText } from '../store/edits.ts';
import { usePlayground, type PlaygroundState } from '../store/playground.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';

const DataPanel = lazy(async () => ({
  default: (await import('../data/DataPanel.tsx')).DataPanel,
}));

function needsSetupEditor({ answer, jump }: PlaygroundState): boolean {
  if (jump?.source === 'setup') return true;
  return answer?.report.verdict === 'error' && answer.report.problem.source === 'setup';
}

function editSetup(setup: string): void {
  editText({ setup });
}

export function DataSection(): ReactNode {
  const setup = usePlayground((state) => state.scenario.setup);
  const visit = usePlayground((state) => state.visit);
  const started = usePlayground((state) => state.started);
  const showSql = usePlayground(needsSetupEditor);

  const waiting = <PanelHeader title="Data" />;
  return (
    <Pane label="Data panel">
      <ErrorBoundary what="The data" resetKey={visit}>
        <Suspense fallback={waiting}>
          {started ? (
            <DataPanel
              key={visit}
              setup={setup}
              onChange={editSetup}
              sqlEditor={<SqlEditor source="setup" />}
              showSql={showSql}
            />
          ) : (
            waiting
          )}
        </Suspense>
      </ErrorBoundary>
    </Pane>
  );
}
