import type { KeyboardEvent, ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import fields from '../fields.module.css';
import { PAGE_ROWS } from './cursor.ts';
import styles from './TableGrid.module.css';
import type { Grid } from './useGrid.ts';

export function Pager({ grid }: { grid: Grid }): ReactNode {
  const { name, firstRow, rows, rowCount } = grid.table;
  const { column } = grid.cursor;
  const end = firstRow + rows.length;
  const [from, to, total] = [firstRow + 1, end, rowCount].map((count) =>
    count.toLocaleString('en-US'),
  );

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const row = Number(event.currentTarget.value.replaceAll(/\D/g, ''));
    if (event.key !== 'Enter' || row === 0) return;
    event.preventDefault();
    event.currentTarget.value = '';
    grid.goTo({ row: row - 1, column });
  }

  return (
    <div className={styles.pager} data-repeats>
      <span>
        {from}–{to} of {total}
      </span>
      <Button
        variant="quiet"
        size="small"
        aria-label={`Previous rows of ${name}`}
        disabled={firstRow === 0}
        onClick={() => grid.select({ row: firstRow - PAGE_ROWS, column })}
      >
        <Icon name="left" size={12} />
      </Button>
      <Button
        variant="quiet"
        size="small"
        aria-label={`Next rows of ${name}`}
        disabled={end === rowCount}
        onClick={() => grid.select({ row: end, column })}
      >
        <Icon name="right" size={12} />
      </Button>
      <input
        className={fields.field}
        aria-label={`Go to a row of ${name}`}
        placeholder="Go to row"
        inputMode="numeric"
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
