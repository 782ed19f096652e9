import { useMemo, type ReactNode } from 'react';
import { PointingContext, type Pointing } from '../data/grid/pointing.ts';
import { SqlEditor } from '../editor/SqlEditor.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { defer, required } from '../store/deferred.ts';
import { editText } from '../store/edits.ts';
import { isBlank, isInLesson, usePlayground, type PlaygroundState } from '../store/playground.ts';
import { askWhy, seekCell, useWhy } from '../store/why.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';

const useDataPanel = defer(() => import('../data/DataPanel.tsx'));

function needsSetupEditor({ answer, jump }: PlaygroundState): boolean {
  if (jump?.source === 'setup') return true;
  return answer?.report.verdict === 'error' && answer.report.problem.source === 'setup';
}

function editSetup(setup: string): void {
  editText({ setup });
}

export function DataSection(): ReactNode {
  const visit = usePlayground((state) => state.visit);
  return (
    <Pane label="Data panel">
      <ErrorBoundary key={visit} what="The data">
        <Data />
      </ErrorBoundary>
    </Pane>
  );
}

function usePointing(): Pointing {
  const { cells, sought, question } = useWhy();
  const isHidden = useIsHidden();
  const lacksQuery = usePlayground(
    ({ view, scenario }) => isInLesson(view) && isBlank(scenario.query),
  );
  const isAskable = !isHidden && !lacksQuery;
  return useMemo(
    () => ({
      cells,
      sought,
      asked: question?.kind === 'input' ? question : undefined,
      onAsk: isAskable ? (row) => askWhy({ kind: 'input', ...row }) : undefined,
      onFound: () => seekCell(undefined),
    }),
    [cells, sought, question, isAskable],
  );
}

function Data(): ReactNode {
  const setup = usePlayground((state) => state.scenario.setup);
  const showSql = usePlayground(needsSetupEditor);
  const pointing = usePointing();
  const DataPanel = required(useDataPanel())?.DataPanel;
  if (!DataPanel) return <PanelHeader title="Data" />;
  const sqlEditor = <SqlEditor source="setup" />;
  return (
    <PointingContext value={pointing}>
      <DataPanel setup={setup} onChange={editSetup} sqlEditor={sqlEditor} showSql={showSql} />
    </PointingContext>
  );
}
