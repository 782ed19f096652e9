import { lazy, Suspense, use, useEffect, useState, type DragEvent, type ReactNode } from 'react';
import { AssumedNotice } from '../assumed/AssumedNotice.tsx';
import { useKeptState } from '../store/keptState.ts';
import { isSqlFile, openSqlFiles } from '../store/sqlFiles.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { TabList, TabPanel, Tabs } from '../ui/Tabs.tsx';
import styles from './DataPanel.module.css';
import { PointingContext } from './grid/pointing.ts';
import { ImportView } from './import/ImportView.tsx';
import { TablesView } from './TablesView.tsx';
import { useSetupEdits } from './useSetupEdits.ts';

const ImportDialog = lazy(() => import('./import/ImportDialog.tsx'));

type Tab = 'tables' | 'sql' | 'import';

const TABS = [
  { value: 'tables', label: 'Tables' },
  { value: 'sql', label: 'SQL' },
  { value: 'import', label: 'Import' },
];

interface DataPanelProps {
  readonly setup: string;
  readonly onChange: (setup: string) => void;
  readonly sqlEditor: ReactNode;
  /** Turns to the SQL tab whenever it becomes true. */
  readonly showSql: boolean;
}

export function DataPanel({ setup, onChange, sqlEditor, showSql }: DataPanelProps): ReactNode {
  const edits = useSetupEdits(setup, onChange);
  const [lastTab, keepTab] = useKeptState<Tab>('data tab', 'tables');
  const [tab, setTab] = useState(showSql ? 'sql' : lastTab);
  useEffect(() => keepTab(tab), [keepTab, tab]);
  const [wasAskedForSql, setAskedForSql] = useState(showSql);
  if (showSql !== wasAskedForSql) {
    setAskedForSql(showSql);
    if (showSql) setTab('sql');
  }

  const { sought } = use(PointingContext);
  if (sought && tab !== 'tables') setTab('tables');

  const [source, setSource] = useKeptState<string | File | undefined>('import', undefined);
  const [imported, setImported] = useState<string>();
  const [importText, setImportText] = useKeptState('text to import', '');
  const [isDropTarget, setDropTarget] = useState(false);

  function finishImport(table: string): void {
    setSource(undefined);
    setImported(table);
    setImportText('');
    setTab('tables');
  }

  function take(given: string | File): void {
    if (given instanceof File && isSqlFile(given)) void openSqlFiles([given]);
    else setSource(given);
  }

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDropTarget(true);
  }

  function onDrop(event: DragEvent): void {
    setDropTarget(false);
    const file = event.dataTransfer.files.item(0);
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    if (source === undefined && !isSqlFile(file)) setSource(file);
  }

  return (
    <div
      className={styles.panel}
      onDragOverCapture={onDragOver}
      onDragLeave={() => setDropTarget(false)}
      onDropCapture={onDrop}
    >
      <Tabs
        value={tab}
        onChange={(next) => {
          setImported(undefined);
          setTab(next);
        }}
      >
        <PanelHeader title="Data">
          <TabList label="Data" tabs={TABS} />
        </PanelHeader>
        <AssumedNotice setup={setup} />
        <TabPanel value="tables">
          <TablesView
            setup={setup}
            edits={edits}
            reveal={imported}
            onShowSql={() => setTab('sql')}
            onImport={setSource}
          />
        </TabPanel>
        <TabPanel value="sql" className={styles.sql} keepMounted>
          {sqlEditor}
        </TabPanel>
        <TabPanel value="import" keepMounted>
          <ImportView text={importText} onChange={setImportText} onImport={take} />
        </TabPanel>
      </Tabs>
      {source !== undefined && (
        <Suspense>
          <ImportDialog
            source={source}
            edits={edits}
            onDone={finishImport}
            onClose={() => setSource(undefined)}
          />
        </Suspense>
      )}
      {isDropTarget && <p className={styles.drop}>Drop the file to import it</p>}
    </div>
  );
}
