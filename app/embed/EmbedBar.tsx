import { useState, type ReactNode } from 'react';
import { Wordmark } from '../layout/Wordmark.tsx';
import { base, linkIfItFits } from '../links/currentLink.ts';
import { useFingerprint } from '../store/fingerprint.ts';
import { usePlayground } from '../store/playground.ts';
import styles from './Embed.module.css';

export default function EmbedBar(): ReactNode {
  // The link follows the reader's edits.
  usePlayground((state) => state.scenario);
  usePlayground((state) => state.view);
  useFingerprint((state) => state.fingerprint);
  const [embedded] = useState(() => base.href + location.hash);
  const isShown = usePlayground(({ visit, linkProblem }) => visit > 0 && !linkProblem);
  return (
    <header className={styles.bar}>
      <Wordmark />
      <a href={(isShown && linkIfItFits()) || embedded} target="_blank" rel="noreferrer">
        Open in playground
      </a>
    </header>
  );
}
