import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { classNames } from './classNames.ts';
import { Icon } from './Icon.tsx';
import styles from './Notice.module.css';

interface NoticeProps {
  readonly tone: 'plain' | 'warning' | 'error';
  readonly actions?: ReactNode;
  readonly onDismiss?: () => void;
  readonly children: ReactNode;
}

/** A strip across a panel that tells of something just done, or gone wrong. */
export function Notice({ tone, actions, onDismiss, children }: NoticeProps): ReactNode {
  return (
    <div className={classNames(styles.notice, styles[tone])}>
      <p className={styles.message} role="alert">
        {tone !== 'plain' && <Icon name="alert" />}
        <span>{children}</span>
      </p>
      {actions}
      {onDismiss && (
        <Button variant="quiet" size="small" aria-label="Dismiss" onClick={onDismiss}>
          <Icon name="close" />
        </Button>
      )}
    </div>
  );
}
