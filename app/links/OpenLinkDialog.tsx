import { useId, useState, type ReactNode, type SubmitEvent } from 'react';
import { LinkError } from '../../engine/workbench/links/link.ts';
import { openHash } from '../store/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { hashOf } from './address.ts';
import styles from './links.module.css';

export default function OpenLinkDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [link, setLink] = useState('');
  const [problem, setProblem] = useState<string>();
  const formId = useId();

  function open(event: SubmitEvent): void {
    event.preventDefault();
    try {
      openHash(hashOf(link));
      onClose();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      setProblem(error.message);
    }
  }

  const footer = (
    <Button variant="primary" type="submit" form={formId}>
      Open
    </Button>
  );

  return (
    <Dialog title="Open a link" footer={footer} onClose={onClose}>
      <form id={formId} className={styles.form} onSubmit={open}>
        <p>
          A link from any host opens here, and that host is not contacted. Your drafts are kept.
        </p>
        <input
          className={styles.field}
          aria-label="Link"
          aria-invalid={problem !== undefined}
          placeholder="https://…#v1.…"
          value={link}
          onChange={(event) => {
            setLink(event.target.value);
            setProblem(undefined);
          }}
          spellCheck={false}
          data-autofocus
        />
        {problem && (
          <p className={styles.problem} role="alert">
            {problem}
          </p>
        )}
      </form>
    </Dialog>
  );
}
