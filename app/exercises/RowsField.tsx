import { useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Attempt, ResultShape } from '../../engine/protocol.ts';
import lessonStyles from '../lessons/Lessons.module.css';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { NoneChoice } from './Choices.tsx';
import styles from './Exercises.module.css';

interface RowsFieldProps extends ResultShape {
  readonly rows: Attempt['rows'];
  readonly onChange: (rows: Attempt['rows']) => void;
}

/** The rows that a student expects, typed cell by cell. */
export function RowsField({ names, isOrdered, rows, onChange }: RowsFieldProps): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const typed = rows ?? [];

  function addRow(): void {
    flushSync(() => onChange([...typed, names.map(() => '')]));
    body.current?.lastElementChild?.querySelector('input')?.focus();
  }

  return (
    <fieldset className={lessonStyles.choices}>
      <legend>Rows</legend>
      <p className={lessonStyles.muted}>
        Type them {isOrdered ? 'in their order' : 'in any order'}, with NULL for a NULL. Two decimal
        places are enough.
      </p>
      <div className={lessonStyles.scroller}>
        <table className={styles.prediction} aria-label="Your prediction">
          <thead>
            <tr>
              {names.map((name, column) => (
                <th key={column} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body}>
            {typed.map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column}>
                    <input
                      aria-label={`Row ${index + 1}, ${names[column]}`}
                      data-null={cell.trim().toUpperCase() === 'NULL'}
                      autoCapitalize="off"
                      spellCheck={false}
                      value={cell}
                      onChange={({ target }) =>
                        onChange(typed.with(index, row.with(column, target.value)))
                      }
                    />
                  </td>
                ))}
                <td>
                  <Button
                    variant="quiet"
                    size="small"
                    aria-label={`Remove row ${index + 1}`}
                    onClick={() =>
                      onChange(typed.length > 1 ? typed.toSpliced(index, 1) : undefined)
                    }
                  >
                    <Icon name="close" />
                  </Button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div>
        <Button size="small" onClick={addRow}>
          <Icon name="plus" /> Add a predicted row
        </Button>
      </div>
      {typed.length === 0 && (
        <NoneChoice label="No rows come back" chosen={rows} onChange={onChange} />
      )}
    </fieldset>
  );
}
