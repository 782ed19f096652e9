import type { ReactNode } from 'react';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Pane } from '../ui/Pane.tsx';
import styles from './Output.module.css';

interface OutputProps {
  readonly label: string;
  /** The content is of an earlier text. It fades, and is out of reach, until it is replaced. */
  readonly isStale: boolean;
  readonly resetKey: unknown;
  readonly children: ReactNode;
}

export function Output({ label, isStale, resetKey, children }: OutputProps): ReactNode {
  return (
    <div className={styles.output}>
      <div className={styles.content} inert={isStale} aria-hidden={isStale || undefined}>
        <Pane label={label}>
          <ErrorBoundary what="This panel" resetKey={resetKey}>
            {children}
          </ErrorBoundary>
        </Pane>
      </div>
      {isStale && <p className={styles.staleNote}>From an earlier run</p>}
    </div>
  );
}
