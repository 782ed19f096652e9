import {
  useCallback,
  useRef,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { GridEdit } from '../../engine/protocol.ts';
import { SchemasButton } from '../schemas/SchemasButton.tsx';
import { engine, engineQueue } from '../store/engine.ts';
import { usePlayground } from '../store/playground.ts';
import { useRequest } from '../store/useRequest.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { SearchField } from '../ui/SearchField.tsx';
import { PAGE_ROWS } from './grid/cursor.ts';
import { TableGrid } from './grid/TableGrid.tsx';
import { NewTable } from './NewTable.tsx';
import { TableMenu } from './TableMenu.tsx';
import { TableList } from './TableList.tsx';
import { FEW_TABLES } from './tablesOnShow.ts';
import styles from './TablesView.module.css';
import type { SetupEdits } from './useSetupEdits.ts';
import { useTableFinder } from './useTableFinder.ts';

interface TablesViewProps {
  readonly setup: string;
  readonly edits: SetupEdits;
  /** A table to scroll to and focus when it appears. */
  readonly reveal?: string;
  readonly onShowSql: () => void;
  readonly onImport: (text: string) => void;
}

export function TablesView({
  setup,
  edits,
  reveal,
  onShowSql,
  onImport,
}: TablesViewProps): ReactNode {
  const [pages, setPages] = useState<ReadonlyMap<string, number>>(new Map());
  const [refusal, setRefusal] = useState<{ setup: string; message: string }>();
  const [focused, setFocused] = useState<string>();
  const [opened, setOpened] = useState<readonly string[]>([]);
  const now = usePlayground(({ scenario }) => scenario.options.now);
  const view = useRef<HTMLDivElement>(null);
  const dialect = usePlayground(({ scenario }) => scenario.options.dialect);
  const { value, error, status } = useRequest(
    useCallback(
      (signal: AbortSignal) =>
        engineQueue.call(async (api) => api.readTables(setup, pages, PAGE_ROWS, { now, dialect }), {
          signal,
        }),
      [setup, pages, now, dialect],
    ),
  );
  const tables = error ? { error } : value;
  const isStale = status === 'pending';
  const { grids, listed, search, setSearch } = useTableFinder(Array.isArray(tables) ? tables : [], [
    ...opened,
    reveal,
  ]);

  async function edit(change: GridEdit): Promise<boolean> {
    let edited = setup;
    const message = await edits.apply((current) =>
      engine.editSetup((edited = current), change, { now, dialect }),
    );
    setRefusal(message === undefined ? undefined : { setup: edited, message });
    return message === undefined;
  }

  async function reshape(change: GridEdit): Promise<string | undefined> {
    const message = await edits.apply((current) =>
      engine.editSetup(current, change, { now, dialect }),
    );
    // The menu goes with its table, and Ctrl+Z must still arrive here.
    if (message === undefined && change.kind === 'dropTable') view.current?.focus();
    return message;
  }

  function open(table: string): void {
    setOpened([...opened, table]);
    setFocused(table);
  }

  function turnPage(table: string, page: number): void {
    setPages((all) => ((all.get(table) ?? 0) === page ? all : new Map(all).set(table, page)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isInField(event) || (key !== 'z' && key !== 'y')) {
      return;
    }
    event.preventDefault();
    if (key === 'y' || event.shiftKey) edits.redo();
    else edits.undo();
  }

  /** A grid has already taken a paste of one value. */
  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text/plain');
    if (text && !event.defaultPrevented && !isInField(event)) onImport(text);
  }

  if (!tables) return <p className={styles.loading}>Loading the tables…</p>;
  if ('error' in tables) {
    return (
      <Placeholder title="The setup does not run.">
        <p>{tables.error}</p>
        <Button onClick={onShowSql}>Show the SQL</Button>
      </Placeholder>
    );
  }

  return (
    <div ref={view} className={styles.view} tabIndex={-1} onKeyDown={onKeyDown} onPaste={onPaste}>
      {tables.length > FEW_TABLES && (
        <div className={styles.finder}>
          <SearchField
            label="Find a table"
            placeholder="Find a table or a column"
            value={search}
            onChange={(text) => {
              setFocused(undefined);
              setSearch(text);
            }}
          />
          {search !== '' && `${grids.length + listed.length} of `}
          {counted(tables.length, 'table')}
        </div>
      )}
      <div className={styles.tables} aria-busy={edits.isBusy || isStale}>
        {tables.length === 0 && (
          <p className={styles.empty}>
            There are no tables yet. Add one below, drop a CSV file or a .sql dump here, or write
            CREATE TABLE on the SQL tab.
          </p>
        )}
        {grids.map((table) => (
          <TableGrid
            key={table.name}
            table={table}
            autoFocus={table.name === (focused ?? reveal)}
            menu={<TableMenu table={table} onEdit={reshape} />}
            onEdit={edit}
            onPage={(page) => turnPage(table.name, page)}
          />
        ))}
        <TableList
          tables={listed}
          label={grids.length > 0 ? 'Other tables' : 'Tables'}
          onOpen={open}
        />
      </div>
      {refusal?.setup === setup && (
        <Notice tone="error" onDismiss={() => setRefusal(undefined)}>
          Not changed. {refusal.message}
        </Notice>
      )}
      <div className={styles.tools}>
        <NewTable edits={edits} taken={tables.map(({ name }) => name)} onCreated={open} />
        <span className={styles.ready}>
          <SchemasButton variant="quiet" size="small" />
        </span>
        <p className={styles.hint} data-for="cell">
          <kbd>Del</kbd> makes it NULL, <kbd>Alt+Enter</kbd> asks why
        </p>
        <p className={styles.hint} data-for="finger">
          Double-tap to edit
        </p>
        <p className={styles.hint} data-for="column">
          <kbd>Enter</kbd> switches NOT NULL
        </p>
        {(edits.isBusy || isStale) && <p className={styles.working}>Working…</p>}
        {(edits.canUndo || edits.canRedo) && (
          <div className={styles.history} data-repeats>
            <Button
              variant="quiet"
              size="small"
              disabled={!edits.canUndo}
              onClick={() => edits.undo()}
            >
              Undo
            </Button>
            <Button
              variant="quiet"
              size="small"
              disabled={!edits.canRedo}
              onClick={() => edits.redo()}
            >
              Redo
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}

function isInField({ target }: KeyboardEvent | ClipboardEvent): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}
