import { useState, type ReactNode } from 'react';
import { deleteDraft, listDrafts, saveDraft, type Draft } from '../store/drafts.ts';
import { goToDraft, recordState } from '../store/navigation.ts';
import { isBlank, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { excerpt } from '../ui/excerpt.ts';
import styles from './DraftsDialog.module.css';

export function DraftsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const openId = usePlayground(({ origin }) => (origin?.kind === 'draft' ? origin.id : undefined));
  const [drafts] = useState(listDrafts);

  function open(id: string): void {
    if (id !== openId) goToDraft(id);
    onClose();
  }

  return (
    <Dialog title="Drafts" onClose={onClose}>
      <p className={styles.intro}>
        {drafts.length > 0
          ? 'What you write is kept in this browser until you delete it.'
          : 'None yet. Whatever you write or edit is kept here, in this browser.'}
      </p>
      <ul className={styles.list}>
        {drafts.map((draft) => (
          <DraftRow key={draft.id} draft={draft} isOpen={draft.id === openId} onOpen={open} />
        ))}
      </ul>
    </Dialog>
  );
}

interface DraftRowProps {
  readonly draft: Draft;
  readonly isOpen: boolean;
  readonly onOpen: (id: string) => void;
}

/** A deleted draft stays in the list until the dialog closes, so that it can be restored. */
function DraftRow({ draft, isOpen, onOpen }: DraftRowProps): ReactNode {
  const [isDeleted, setDeleted] = useState(false);
  const { query, setup } = draft.scenario;
  const plans = draft.view.pasted?.texts ?? [];
  const texts = draft.view.tab === 'plan' ? [...plans, query, setup] : [query, setup, ...plans];
  const savedAt = new Date(draft.savedAt).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });

  function toggleDeleted(): void {
    if (isDeleted) saveDraft(draft.id, draft);
    else deleteDraft(draft.id);
    setDeleted(!isDeleted);
    // The open draft may fit now.
    if (usePlayground.getState().draftUnsaved) recordState();
  }

  return (
    <li>
      <button className={styles.draft} disabled={isDeleted} onClick={() => onOpen(draft.id)}>
        <code>{excerpt(texts.find((text) => !isBlank(text)) ?? '', 120)}</code>
        <span>{isOpen ? `${savedAt} · open now` : savedAt}</span>
      </button>
      {!isOpen && (
        <Button variant="quiet" size="small" onClick={toggleDeleted}>
          {isDeleted ? 'Restore' : 'Delete'}
        </Button>
      )}
    </li>
  );
}
