import type { ReactNode } from 'react';
import { openRule, ruleOnShow } from '../store/ownRules.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { PRESTO_NAME, PRESTO_STORY } from './ready.ts';
import styles from './Rules.module.css';

/** The report's suggestions, for as long as the rule on show is one of Presto's. */
export function PrestoStory({ name }: { name: string | undefined }): ReactNode {
  const shown = usePlayground(ruleOnShow);
  if (!name?.startsWith(PRESTO_NAME)) return null;
  return (
    <div className={styles.line} role="group" aria-label="Presto’s rewrite">
      <p className={styles.muted}>Presto’s rewrite, and its report’s guards:</p>
      {PRESTO_STORY.map(({ title, text }) => {
        // With a guard added, its verdict is no longer the suggestion's.
        const isOnShow = text === shown.text;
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
