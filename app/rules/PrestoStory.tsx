import type { ReactNode } from 'react';
import { openRule } from '../store/ownRules.ts';
import { Button } from '../ui/Button.tsx';
import { PRESTO_NAME, PRESTO_STORY } from './ready.ts';
import styles from './Rules.module.css';

/** The report's suggestions, for as long as the rule on show is one of Presto's. */
export function PrestoStory({ name }: { name: string | undefined }): ReactNode {
  if (!name?.startsWith(PRESTO_NAME)) return null;
  return (
    <div className={styles.line} role="group" aria-label="Presto’s rewrite">
      <p className={styles.muted}>Presto’s report suggests two guards:</p>
      {PRESTO_STORY.map(({ title, text }) => {
        const isOnShow = text.includes(`name: ${name}\n`);
        return (
          <Button
            key={title}
            size="small"
            variant={isOnShow ? 'primary' : 'outline'}
            aria-pressed={isOnShow}
            onClick={() => openRule(text)}
          >
            {title}
          </Button>
        );
      })}
    </div>
  );
}
