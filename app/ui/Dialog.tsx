import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { classNames } from './classNames.ts';
import styles from './Dialog.module.css';
import { Icon } from './Icon.tsx';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly wide?: boolean;
  readonly fillsWindow?: boolean;
  /** Buttons, set at the bottom right. */
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. Focus starts at `data-autofocus`. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, onClose, wide, fillsWindow, footer, children } = props;
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing it before it is removed gives the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={classNames(styles.dialog, wide && styles.wide, fillsWindow && styles.filling)}
      aria-labelledby={titleId}
      closedby="any"
      // React passes the event on to a dialog that this one is within.
      onCancel={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <div className={styles.header}>
        <h2 id={titleId}>{title}</h2>
        <Button variant="quiet" size="small" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </Button>
      </div>
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.footer}>{footer}</div>}
    </dialog>
  );
}
