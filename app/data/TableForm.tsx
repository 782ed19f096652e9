import { useState, type ReactNode } from 'react';
import type { GridColumn, GridEdit, GridTable, ImportType } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import fields from './fields.module.css';
import styles from './TableForm.module.css';
import { TypeSelect } from './TypeSelect.tsx';

export interface TableFormProps {
  readonly table: GridTable;
  /** Settles with the reason if the edit was refused. */
  readonly onEdit: (edit: GridEdit) => Promise<string | undefined>;
}

/** What changes a table's shape: its columns' types, a new column, and dropping it. */
export default function TableForm({ table, onEdit }: TableFormProps): ReactNode {
  const [name, setName] = useState('');
  const [type, setType] = useState<ImportType>('text');
  const [refusal, setRefusal] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  /** A second click while the first is under way does nothing. */
  async function edit(change: GridEdit): Promise<boolean> {
    if (isBusy) return false;
    setBusy(true);
    const reason = await onEdit(change);
    setBusy(false);
    setRefusal(reason);
    return reason === undefined;
  }

  async function addColumn(): Promise<void> {
    if (await edit({ kind: 'addColumn', table: table.name, name: name.trim(), type })) setName('');
  }

  return (
    <div className={styles.form} aria-busy={isBusy}>
      <div className={styles.columns}>
        {table.columns.map((column, at) => (
          <ColumnType
            key={column.name}
            column={column}
            onChange={(to) => edit({ kind: 'setType', table: table.name, column: at, type: to })}
          />
        ))}
      </div>
      <form
        className={styles.row}
        onSubmit={(event) => {
          event.preventDefault();
          if (name !== '') void addColumn();
        }}
      >
        <input
          className={fields.name}
          aria-label="Name of the new column"
          placeholder="new column"
          value={name}
          spellCheck={false}
          onChange={(event) => setName(event.target.value)}
        />
        <TypeSelect label="Type of the new column" value={type} onChange={setType} />
        <Button size="small" type="submit" aria-label="Add column" disabled={name === ''}>
          Add
        </Button>
      </form>
      {refusal && (
        <p className={fields.error} role="alert">
          Not changed. {refusal}
        </p>
      )}
      <div className={styles.drop}>
        <Button size="small" onClick={() => void edit({ kind: 'dropTable', table: table.name })}>
          Drop table
        </Button>
        Undo brings it back.
      </div>
    </div>
  );
}

interface ColumnTypeProps {
  readonly column: GridColumn;
  readonly onChange: (type: ImportType) => Promise<boolean>;
}

/** Choosing alone changes nothing, since the arrow keys choose every type on their way. */
function ColumnType({ column, onChange }: ColumnTypeProps): ReactNode {
  const { name, typeName } = column;
  const [chosen, setChosen] = useState<ImportType>();

  async function change(type: ImportType): Promise<void> {
    if (await onChange(type)) setChosen(undefined);
  }

  return (
    <div className={styles.row}>
      <span className={styles.name} title={name}>
        {name}
      </span>
      <TypeSelect
        label={`Type of ${name}`}
        value={chosen ?? typeName}
        own={{ name: typeName, onChoose: () => setChosen(undefined) }}
        onChange={setChosen}
      />
      {chosen && (
        <Button
          variant="primary"
          size="small"
          aria-label={`Change ${name} to ${chosen}`}
          onClick={() => void change(chosen)}
        >
          Change
        </Button>
      )}
    </div>
  );
}
