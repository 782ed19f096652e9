import { useEffect, useRef, useState, type ReactNode } from 'react';
import { LinkError } from '../../engine/formats/link.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { isLoopback } from './address.ts';
import { base, currentLink } from './currentLink.ts';
import styles from './links.module.css';

type Outcome = Readonly<{ link: string; copied: boolean } | { problem: string }>;

/** A loopback link comes with more to read. */
const CONFIRMATION_MS = isLoopback(base) ? 9000 : 3000;

export function CopyLink(): ReactNode {
  const [outcome, setOutcome] = useState<Outcome>();
  const popoverRef = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!outcome) return undefined;
    const popover = popoverRef.current!;
    popover.togglePopover(true);
    if ('problem' in outcome || !outcome.copied) return undefined;
    const timer = setTimeout(() => popover.togglePopover(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  // The browser's own popover, since ours would add 20 kB to what loads before the first verdict.
  return (
    <>
      <Button variant="primary" onClick={() => void copyLink().then(setOutcome)}>
        Copy link
      </Button>
      <div ref={popoverRef} className={styles.popover} popover="auto">
        {outcome && <OutcomeText outcome={outcome} />}
      </div>
    </>
  );
}

async function copyLink(): Promise<Outcome> {
  let link: string;
  try {
    link = currentLink();
  } catch (error) {
    if (error instanceof LinkError) return { problem: error.message };
    throw error;
  }
  try {
    await navigator.clipboard.writeText(link);
    return { link, copied: true };
  } catch {
    // The clipboard is missing on plain HTTP, and the user may have denied it.
    return { link, copied: false };
  }
}

function OutcomeText({ outcome }: { outcome: Outcome }): ReactNode {
  if ('problem' in outcome) {
    return (
      <p className={styles.problem} role="alert">
        {outcome.problem}
      </p>
    );
  }
  return (
    <div className={styles.outcome} role="alert">
      {outcome.copied ? (
        <strong className={styles.copied}>
          <Icon name="check" /> Link copied
        </strong>
      ) : (
        <>
          <strong>The browser did not allow copying. Copy the link from here.</strong>
          <input
            className={styles.field}
            aria-label="Link"
            value={outcome.link}
            readOnly
            onFocus={(event) => event.target.select()}
          />
        </>
      )}
      <p>It holds the query, all of the data and any pasted plan.</p>
      {isLoopback(base) && (
        <p>
          It points to this computer, so others cannot open it as it is. They can paste it into
          “Open link” in their own nullscope.
        </p>
      )}
    </div>
  );
}
