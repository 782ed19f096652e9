import { lazy, Suspense, useState, type DragEvent, type ReactNode } from 'react';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { TabList, TabPanel, Tabs } from '../ui/Tabs.tsx';
import styles from './DataPanel.module.css';
import { TablesView } from './TablesView.tsx';
import { useSetupEdits } from './useSetupEdits.ts';

const ImportView = lazy(() => import('./import/ImportView.tsx'));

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
  const [tab, setTab] = useState<Tab>(showSql ? 'sql' : 'tables');
  const [wasAskedForSql, setAskedForSql] = useState(showSql);
  if (showSql !== wasAskedForSql) {
    setAskedForSql(showSql);
    if (showSql) setTab('sql');
  }

  /** What is being imported. Undefined until the tab is first opened, as its code loads then. */
  const [source, setSource] = useState<string | File>();
  if (tab === 'import' && source === undefined) setSource('');
  const [imported, setImported] = useState<string>();
  const [isDropTarget, setDropTarget] = useState(false);

  function startImport(from: string | File): void {
    setSource(from);
    setTab('import');
  }

  function finishImport(table: string): void {
    setSource('');
    setImported(table);
    setTab('tables');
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
    startImport(file);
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
        <TabPanel value="tables">
          <TablesView
            setup={setup}
            edits={edits}
            reveal={imported}
            onShowSql={() => setTab('sql')}
            onImport={startImport}
          />
        </TabPanel>
        <TabPanel value="sql" className={styles.sql} keepMounted>
          {sqlEditor}
        </TabPanel>
        <TabPanel value="import" keepMounted>
          {source !== undefined && (
            <ErrorBoundary what="The import" resetKey={source}>
              <Suspense>
                <ImportView
                  source={source}
                  onSource={setSource}
                  edits={edits}
                  onDone={finishImport}
                />
              </Suspense>
            </ErrorBoundary>
          )}
        </TabPanel>
      </Tabs>
      {isDropTarget && <p className={styles.drop}>Drop the file to import it</p>}
    </div>
  );
}
