import { lazy, Suspense, type ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Popover } from '../ui/Popover.tsx';
import type { TableFormProps } from './TableForm.tsx';
import styles from './TablesView.module.css';

const TableForm = lazy(() => import('./TableForm.tsx'));

export function TableMenu(props: TableFormProps): ReactNode {
  const { name } = props.table;
  const trigger = (
    <Button
      className={styles.menu}
      variant="quiet"
      size="small"
      aria-label={`Change the table ${name}`}
      title="Add a column, change a type, or drop the table"
    >
      <Icon name="more" />
    </Button>
  );
  return (
    <Popover trigger={trigger} label={`Table ${name}`} align="start">
      <Suspense>
        <TableForm {...props} />
      </Suspense>
    </Popover>
  );
}
