import { useState, type ReactNode } from 'react';
import { EMBED_PARAMETER, isLoopback } from '../links/address.ts';
import { useLinkContents } from '../links/contents.ts';
import { base, linkIfItFits } from '../links/currentLink.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import styles from './Embed.module.css';
import { snippetFor } from './snippet.ts';

function embedAddress(): string | undefined {
  const link = linkIfItFits();
  if (link === undefined) return undefined;
  const address = new URL(link);
  address.searchParams.set(EMBED_PARAMETER, '1');
  return address.href;
}

export default function EmbedDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [address] = useState(embedAddress);
  const [outcome, setOutcome] = useState('');
  const { sentence } = useLinkContents();
  if (address === undefined) {
    return (
      <Dialog title="Embed in a page" onClose={onClose}>
        <p>This scenario is too large for a link, so it cannot be embedded. Use fewer rows.</p>
      </Dialog>
    );
  }
  const snippet = snippetFor(address);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(snippet);
      setOutcome('Copied.');
    } catch {
      setOutcome('The browser did not allow copying. Select the snippet above.');
    }
  }

  const footer = (
    <>
      <p className={styles.outcome} aria-live="polite">
        {outcome}
      </p>
      <Button variant="primary" onClick={() => void copy()} data-autofocus>
        Copy snippet
      </Button>
    </>
  );
  return (
    <Dialog title="Embed in a page" footer={footer} onClose={onClose}>
      <div className={styles.dialog}>
        <p>
          Paste this into a blog or a course page. {sentence} Readers can edit what they see, and
          their own drafts are not touched.{' '}
          <a href={address} target="_blank" rel="noreferrer">
            Preview
          </a>
        </p>
        <textarea
          aria-label="Snippet"
          rows={6}
          value={snippet}
          readOnly
          onFocus={(event) => event.target.select()}
        />
        {isLoopback(base) && (
          <p>It points to this computer. For others to see it, make it on a public copy.</p>
        )}
      </div>
    </Dialog>
  );
}
