import type { ReactNode } from 'react';
import type { FieldView, RecursiveColumnView } from '../../engine/protocol.ts';
import { FieldBadge } from '../ui/FieldBadge.tsx';
import styles from './RecursiveColumns.module.css';
import { describeNullability } from './wording.ts';

/** How each column of a recursive CTE is declared on its way round the loop. */
export function RecursiveColumns(props: { columns: readonly RecursiveColumnView[] }): ReactNode {
  return (
    <table className={styles.table} aria-label="Columns of the recursive CTE">
      <thead>
        <tr>
          <th>Anchor</th>
          <th>Work table</th>
          <th>Recursive term</th>
          <th>Output</th>
        </tr>
      </thead>
      <tbody>
        {props.columns.map((column, index) => (
          <tr key={index}>
            <Stage field={column.anchor} />
            <Stage field={column.workTable} />
            <Stage field={column.recursiveTerm} cast={column.cast} />
            <Stage field={column.output} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Stage({ field, cast }: { field: FieldView; cast?: string }): ReactNode {
  return (
    <td>
      <FieldBadge name={field.name} nullable={field.nullable} claimBroken={field.claimBroken} />{' '}
      <code>{field.type}</code>
      <div
        className={styles.nullability}
        data-nullable={field.nullable}
        data-broken={field.claimBroken}
      >
        {describeNullability(field)}
      </div>
      {cast && <code className={styles.cast}>{cast}</code>}
    </td>
  );
}
