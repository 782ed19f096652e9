import { useState, type ReactNode } from 'react';
import type { ImportType } from '../../engine/protocol.ts';
import { engine } from '../store/engine.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Popover } from '../ui/Popover.tsx';
import fields from './fields.module.css';
import styles from './NewTable.module.css';
import { TypeSelect } from './TypeSelect.tsx';
import type { SetupEdits } from './useSetupEdits.ts';

interface NewTableProps {
  readonly edits: SetupEdits;
  readonly taken: readonly string[];
  readonly onCreated: (name: string) => void;
}

interface ColumnEntry {
  readonly name: string;
  readonly type: ImportType;
}

const FIRST_COLUMNS: readonly ColumnEntry[] = [
  { name: 'id', type: 'integer' },
  { name: 'name', type: 'text' },
];

export function NewTable(props: NewTableProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const trigger = (
    <Button variant="quiet" size="small" aria-label="Add a table">
      + table
    </Button>
  );
  function onCreated(name: string): void {
    setOpen(false);
    props.onCreated(name);
  }
  return (
    <Popover trigger={trigger} label="New table" align="start" open={isOpen} onOpenChange={setOpen}>
      <NewTableForm {...props} onCreated={onCreated} />
    </Popover>
  );
}

function freeName(base: string, taken: readonly string[]): string {
  let name = base;
  for (let suffix = 2; taken.includes(name); suffix++) name = `${base}${suffix}`;
  return name;
}

function NewTableForm({ edits, taken, onCreated }: NewTableProps): ReactNode {
  const [name, setName] = useState(() => freeName('t', taken));
  const [columns, setColumns] = useState(FIRST_COLUMNS);
  const options = usePlayground(({ scenario }) => scenario.options);
  const [error, setError] = useState<string>();

  async function create(): Promise<void> {
    const table = name.trim();
    const trimmed = columns.map((column) => ({ ...column, name: column.name.trim() }));
    const refusal = await edits.apply((setup) =>
      engine.editSetup(setup, { kind: 'addTable', table, columns: trimmed }, options),
    );
    setError(refusal);
    if (refusal === undefined) onCreated(table);
  }

  function addColumn(): void {
    const names = columns.map((column) => column.name);
    setColumns([...columns, { name: freeName('x', names), type: 'integer' }]);
  }

  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        void create();
      }}
    >
      <label className={styles.row}>
        Table name
        <input
          className={fields.name}
          value={name}
          spellCheck={false}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      {columns.map((column, index) => (
        <div key={index} className={styles.column}>
          <input
            className={fields.name}
            aria-label={`Name of column ${index + 1}`}
            value={column.name}
            spellCheck={false}
            onChange={(event) =>
              setColumns(columns.with(index, { ...column, name: event.target.value }))
            }
          />
          <TypeSelect
            label={`Type of column ${index + 1}`}
            value={column.type}
            onChange={(type) => setColumns(columns.with(index, { ...column, type }))}
          />
          <Button
            variant="quiet"
            size="small"
            aria-label={`Remove column ${index + 1}`}
            disabled={columns.length === 1}
            onClick={() => setColumns(columns.toSpliced(index, 1))}
          >
            <Icon name="close" size={12} />
          </Button>
        </div>
      ))}
      {error && (
        <p className={fields.error} role="alert">
          {error}
        </p>
      )}
      <div className={styles.row}>
        <Button variant="quiet" size="small" onClick={addColumn}>
          + column
        </Button>
        <Button variant="primary" size="small" type="submit">
          Create table
        </Button>
      </div>
    </form>
  );
}
