import { useRef, type ReactNode } from 'react';
import type { Fix } from '../../engine/explain/warnings/warning.ts';
import { positionAt } from '../editor/position.ts';
import { editText } from '../store/edits.ts';
import { applyFix, useLastFix } from '../store/fixes.ts';
import { analysisOf, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './WarningList.module.css';

/** What the squiggles say on hover, for the keyboard and for touch. */
export function WarningList(): ReactNode {
  const query = usePlayground((state) => state.scenario.query);
  const answer = usePlayground((state) => state.answer);
  const last = useLastFix();
  const listRef = useRef<HTMLElement>(null);
  // Stale warnings stay, to keep the editor still during typing, but their fixes would lose the edit.
  const isStale = answer?.scenario.query !== query;
  const warnings = analysisOf(answer)?.warnings ?? [];

  function choose(fix: Fix): void {
    applyFix(fix);
    listRef.current?.focus();
  }

  function undo(): void {
    editText({ query: last.before });
    listRef.current?.focus();
  }

  return (
    <section ref={listRef} className={styles.list} aria-label="Warnings" tabIndex={-1}>
      {last.fix?.query === query && (
        <p className={styles.done}>
          <Icon name="check" />
          <span>Applied: {last.fix.title}</span>
          <Button size="small" onClick={undo}>
            Undo fix
          </Button>
        </p>
      )}
      {warnings.map(({ span, message, fixes }, index) => (
        <div key={index} className={styles.warning}>
          <details>
            <summary>
              <Icon name="right" />
              <span className={styles.message}>
                <b>Line {positionAt(answer!.scenario.query, span.start).lineNumber}:</b> {message}
              </span>
            </summary>
          </details>
          <div className={styles.fixes}>
            {fixes.map((fix) => (
              <Button key={fix.title} size="small" disabled={isStale} onClick={() => choose(fix)}>
                {fix.title}
              </Button>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}
