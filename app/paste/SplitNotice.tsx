import type { ReactNode } from 'react';
import { canUndoSplit, chooseScript, dismissSplit, undoSplit } from '../store/paste.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { excerpt } from '../ui/excerpt.ts';
import { Notice } from '../ui/Notice.tsx';
import styles from './SplitNotice.module.css';

export function SplitNotice(): ReactNode {
  const split = usePlayground((state) => state.split);
  const canUndo = usePlayground(canUndoSplit);
  if (!split) return null;
  const { scripts, chosen } = split;

  const actions = (
    <>
      {scripts.length > 1 && (
        <select
          className={styles.choice}
          aria-label="Query to run"
          value={chosen}
          onChange={(event) => chooseScript(split, Number(event.target.value))}
        >
          {scripts.map(({ query }, index) => (
            <option key={index} value={index}>
              {index + 1}. {excerpt(query, 70)}
            </option>
          ))}
        </select>
      )}
      {canUndo && (
        <Button size="small" onClick={undoSplit}>
          Undo
        </Button>
      )}
    </>
  );

  return (
    <Notice tone="plain" actions={actions} onDismiss={dismissSplit}>
      The paste was split into setup and query.
      {split.isAdded && ' It needs the tables that were here, and was added to them.'}
      {split.hasForked && ' This is a new draft. What you had before is under “Drafts”.'}
      {scripts.length > 1 && <strong> It has {scripts.length} queries to choose from.</strong>}
    </Notice>
  );
}
