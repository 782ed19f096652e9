import type { ReactNode } from 'react';
import { Icon } from '../ui/Icon.tsx';
import styles from './Exercises.module.css';

export function Passed({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <p className={styles.passed}>
      <strong>
        <Icon name="check" /> {title}
      </strong>{' '}
      {children}
    </p>
  );
}
