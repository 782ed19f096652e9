import { useEffect, useRef, type ReactNode } from 'react';
import type { BugEntry } from '../../engine/protocol.ts';
import { ReportLink } from '../optimizer/ReportLink.tsx';
import { classNames } from '../ui/classNames.ts';
import styles from './Gallery.module.css';
import { LiveExample } from './LiveExample.tsx';
import { EVIDENCE_MEANINGS, kindLabel } from './wording.ts';

interface BugCardProps {
  readonly bug: BugEntry;
  readonly isOpen: boolean;
  /** Unless it is chosen, it is open only for being the first. */
  readonly isChosen: boolean;
  readonly onOpen: () => void;
}

export function BugCard({ bug, isOpen, isChosen, onOpen }: BugCardProps): ReactNode {
  const title = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // A link may choose it. And on a narrow screen, the example that closes above pulls it away.
    if (isChosen) title.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);

  return (
    <li className={classNames(styles.card, isOpen && styles.open)}>
      <div className={styles.summary}>
        <h3>
          <button ref={title} type="button" aria-expanded={isOpen} onClick={onOpen}>
            {bug.title}
          </button>
        </h3>
        <p className={styles.facts}>
          <span>
            A model of {bug.evidence === 'suggested' && 'a suggestion in '}
            <ReportLink bug={bug} />
          </span>
          <span className={styles.tag}>{kindLabel(bug.kind)}</span>
          <span
            className={styles.tag}
            data-evidence={bug.evidence}
            title={EVIDENCE_MEANINGS[bug.evidence]}
          >
            Evidence: {bug.evidence}
          </span>
        </p>
        <p>{bug.story}</p>
      </div>
      {isOpen && <LiveExample bug={bug} />}
    </li>
  );
}
