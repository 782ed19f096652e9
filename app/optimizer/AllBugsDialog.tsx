import type { ReactNode } from 'react';
import { usePlayground } from '../store/playground.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { BugRow } from './BugRow.tsx';
import styles from './OptimizerPanel.module.css';
import { ReportLink } from './ReportLink.tsx';

export function AllBugsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const gallery = usePlayground((state) => state.gallery);
  return (
    <Dialog title="Bugs" wide onClose={onClose}>
      <p className={styles.intro}>
        Each is a model of a public report, built into our own optimizer. It does not show how that
        engine behaves today.
      </p>
      <ul className={styles.stories}>
        {gallery.map((bug) => (
          <li key={bug.id}>
            <BugRow bug={bug} onOpenExample={onClose} />
            <p>
              {bug.story} Read <ReportLink bug={bug} />.
            </p>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
