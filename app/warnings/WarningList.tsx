import { useState, type ReactNode } from 'react';
import { groupRepeats, type Fix, type Warning } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { positionAt } from '../editor/position.ts';
import { editText } from '../store/edits.ts';
import { applyFix, useLastFix } from '../store/fixes.ts';
import { usePlayground } from '../store/playground.ts';
import { jumpTo } from '../store/pointing.ts';
import { useWhy } from '../store/why.ts';
import { Button } from '../ui/Button.tsx';
import { excerpt } from '../ui/excerpt.ts';
import { Icon } from '../ui/Icon.tsx';
import { Popover } from '../ui/Popover.tsx';
import styles from './WarningList.module.css';

/** What the squiggles say on hover, for the keyboard and for touch. */
export function WarningList(): ReactNode {
  const query = usePlayground((state) => state.scenario.query);
  const warned = useWhy((state) => state.warned);
  const last = useLastFix();
  const [isOpen, setOpen] = useState(false);
  // Stale warnings stay, to keep the header still during typing, but their fixes would lose the edit.
  const analysed = warned?.answer.scenario.query ?? '';
  const warnings = warned?.warnings ?? [];

  /** The button is about to go, so the focus moves to the editor. */
  function returnToEditor(offset: number): void {
    setOpen(false);
    jumpTo('query', offset);
  }

  function choose(fix: Fix, offset: number): void {
    applyFix(fix);
    returnToEditor(offset);
  }

  function undo(): void {
    editText({ query: last.before });
    returnToEditor(0);
  }

  const entry = ({ span, message, fixes }: Warning): ReactNode => (
    <>
      <p className={styles.place}>
        Line {positionAt(analysed, span.start).lineNumber}:{' '}
        <code>{excerpt(analysed.slice(span.start, span.end), 36)}</code>
      </p>
      <p>{message}</p>
      <div className={styles.fixes}>
        {fixes.map((fix) => (
          <Button
            key={fix.title}
            size="small"
            disabled={analysed !== query}
            onClick={() => choose(fix, span.start)}
          >
            {fix.title}
          </Button>
        ))}
      </div>
    </>
  );

  const trigger = (
    <Button size="small" className={styles.count}>
      <Icon name="alert" /> {counted(warnings.length, 'warning')}
    </Button>
  );
  return (
    <>
      {last.fix?.query === query && (
        <Button variant="quiet" size="small" onClick={undo}>
          Undo fix
        </Button>
      )}
      {warnings.length > 0 && (
        <Popover
          trigger={trigger}
          label="Warnings"
          align="start"
          open={isOpen}
          onOpenChange={setOpen}
        >
          <ul className={styles.list}>
            {groupRepeats(warnings).map(([first, ...repeats], index) => (
              <li key={index}>
                {entry(first)}
                {repeats.length > 0 && (
                  <details className={styles.repeats}>
                    <summary>The same trap in {counted(repeats.length, 'more place')}</summary>
                    <ul className={styles.list}>
                      {repeats.map((warning, place) => (
                        <li key={place}>{entry(warning)}</li>
                      ))}
                    </ul>
                  </details>
                )}
              </li>
            ))}
          </ul>
        </Popover>
      )}
    </>
  );
}
