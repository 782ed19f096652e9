import type { ReactNode } from 'react';
import { openPage } from '../store/navigation.ts';
import { isBlank, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { READY_SCHEMAS } from './catalogue.ts';
import styles from './SchemasDialog.module.css';

export default function SchemasDialog({ onClose }: { onClose: () => void }): ReactNode {
  const ownQuery = usePlayground(({ scenario }) => scenario.query);

  function open(setup: string, query: string): void {
    onClose();
    openPage({ scenario: { setup, query, options: {} } });
  }

  return (
    <Dialog title="Ready schemas" wide onClose={onClose}>
      <div className={styles.schemas}>
        {READY_SCHEMAS.map(({ name, summary, setup, examples }) => (
          <section key={name} className={styles.schema} aria-label={name}>
            <h3>{name}</h3>
            <p className={styles.muted}>{summary}</p>
            <ul>
              {examples.map(({ title, query }) => (
                <li key={title}>
                  <button type="button" onClick={() => open(setup, query)}>
                    {title}
                  </button>
                </li>
              ))}
            </ul>
            <Button size="small" onClick={() => open(setup, ownQuery)}>
              {isBlank(ownQuery) ? 'Only the tables' : 'Use with my query'}
            </Button>
          </section>
        ))}
      </div>
      <p className={styles.muted}>Each opens as a new page. Back returns to this one.</p>
    </Dialog>
  );
}
