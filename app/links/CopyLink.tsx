import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { GITHUB_COMMENT_CHARACTERS, LinkError } from '../../engine/workbench/links/link.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { isLoopback } from './address.ts';
import { useLinkContents, type LinkContents } from './contents.ts';
import { base, currentLink } from './currentLink.ts';
import styles from './links.module.css';
import { useIsTooLong } from './useIsTooLong.ts';

type Outcome = Readonly<{ link: string; copied: boolean } | { problem: string }>;

/** A loopback link comes with more to read. */
const CONFIRMATION_MS = isLoopback(base) ? 9000 : 3000;

interface CopyLinkProps {
  readonly label?: string;
  /** Throws LinkError. */
  readonly link?: () => string;
  readonly contents?: LinkContents;
}

export function CopyLink({
  label = 'Copy link',
  link = currentLink,
  contents,
}: CopyLinkProps): ReactNode {
  const onShow = useLinkContents();
  const { caption, sentence } = contents ?? onShow;
  const [outcome, setOutcome] = useState<Outcome>();
  const popoverRef = useRef<HTMLDivElement>(null);

  const isTooLong = useIsTooLong();
  const captionId = useId();

  useEffect(() => {
    if (!outcome) return undefined;
    const popover = popoverRef.current!;
    popover.togglePopover(true);
    if ('problem' in outcome || !outcome.copied || !fitsComment(outcome.link)) return undefined;
    const timer = setTimeout(() => popover.togglePopover(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  // The browser's own popover, since ours would add 20 kB to what loads before the first verdict.
  return (
    <>
      <p id={captionId} className={styles.caption} data-warns={isTooLong}>
        {isTooLong ? 'Holds your data. Too long for a GitHub comment' : caption}
      </p>
      <Button
        variant="primary"
        aria-describedby={captionId}
        onClick={() => void copyLink(link).then(setOutcome)}
      >
        {label}
      </Button>
      <div ref={popoverRef} className={styles.popover} popover="auto">
        {outcome && <OutcomeText outcome={outcome} contents={sentence} />}
      </div>
    </>
  );
}

function fitsComment(link: string): boolean {
  return link.length <= GITHUB_COMMENT_CHARACTERS;
}

async function copyLink(makeLink: () => string): Promise<Outcome> {
  let link: string;
  try {
    link = makeLink();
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

function OutcomeText({ outcome, contents }: { outcome: Outcome; contents: string }): ReactNode {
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
      <p>{contents}</p>
      {!fitsComment(outcome.link) && (
        <p className={styles.warning}>
          It has {outcome.link.length.toLocaleString('en-US')} characters, and a GitHub comment
          takes {GITHUB_COMMENT_CHARACTERS.toLocaleString('en-US')}. Use fewer rows, or attach the
          file that “Drafts” saves.
        </p>
      )}
      {isLoopback(base) && (
        <p>
          It points to this computer, so others cannot open it as it is. They can paste it into
          “Open link” in their own nullscope.
        </p>
      )}
    </div>
  );
}
