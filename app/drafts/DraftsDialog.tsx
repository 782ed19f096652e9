import { useState, type ReactNode } from 'react';
import { deleteDraft, isUnsaved, listDrafts, saveDraft, type Draft } from '../store/drafts.ts';
import { goToDraft, openPage, recordState } from '../store/navigation.ts';
import { isBlank, usePlayground, useTab } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { excerpt } from '../ui/excerpt.ts';
import styles from './DraftsDialog.module.css';
import { downloadScenario } from './files.ts';
import { SaveForm } from './SaveForm.tsx';

export default function DraftsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const openId = usePlayground(({ origin }) => (origin?.kind === 'draft' ? origin.id : undefined));
  const tab = useTab();
  const [all, setAll] = useState(listDrafts);
  const named = all.filter(({ name }) => name !== undefined);
  const drafts = all.filter(({ name }) => name === undefined);

  function open({ id, name, scenario, view }: Draft): void {
    if (name !== undefined) openPage({ scenario, view });
    else if (id !== openId || tab !== (view.tab ?? 'optimize')) goToDraft(id);
    onClose();
  }

  function listNew(): void {
    setAll([...listDrafts().filter(({ id }) => all.every((known) => known.id !== id)), ...all]);
  }

  const rows = (list: readonly Draft[]): ReactNode => (
    <ul className={styles.list}>
      {list.map((draft) => (
        <DraftRow key={draft.id} draft={draft} isOpen={draft.id === openId} onOpen={open} />
      ))}
    </ul>
  );

  return (
    <Dialog title="Drafts and saved scenarios" onClose={onClose}>
      <SaveForm onSaved={listNew} onOpened={onClose} />
      {named.length > 0 && (
        <>
          <h3 className={styles.heading}>Saved scenarios</h3>
          <p className={styles.intro}>Each stays as it was saved. Editing one starts a draft.</p>
          {rows(named)}
        </>
      )}
      <h3 className={styles.heading}>Drafts</h3>
      <p className={styles.intro}>
        {drafts.length > 0
          ? 'What you write is kept in this browser until you delete it.'
          : 'None yet. Whatever you write or edit is kept here, in this browser.'}
      </p>
      {rows(drafts)}
    </Dialog>
  );
}

interface DraftRowProps {
  readonly draft: Draft;
  readonly isOpen: boolean;
  readonly onOpen: (draft: Draft) => void;
}

/** A deleted draft stays in the list until the dialog closes, so that it can be restored. */
function DraftRow({ draft, isOpen, onOpen }: DraftRowProps): ReactNode {
  const [isDeleted, setDeleted] = useState(false);
  const { query, setup } = draft.scenario;
  const plans = draft.view.pasted?.texts ?? [];
  const rules = [draft.view.rule?.text ?? ''];
  const onShow = draft.view.tab === 'plan' ? plans : draft.view.tab === 'rules' ? rules : [];
  const texts = [...onShow, query, setup, ...plans, ...rules];
  const savedAt = new Date(draft.savedAt).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });

  function toggleDeleted(): void {
    if (isDeleted) saveDraft(draft.id, draft, draft.name);
    else deleteDraft(draft.id);
    setDeleted(!isDeleted);
    // The open draft may fit now.
    if (usePlayground.getState().draftUnsaved) recordState();
  }

  return (
    <li>
      <button className={styles.draft} disabled={isDeleted} onClick={() => onOpen(draft)}>
        {draft.name !== undefined && <strong>{draft.name}</strong>}
        <code>{excerpt(texts.find((text) => !isBlank(text)) ?? '', 120)}</code>
        <span>
          {isOpen ? `${savedAt} · open now` : savedAt}
          {isUnsaved(draft.id) && <b> · not stored, and lost when this tab closes</b>}
        </span>
      </button>
      <Button
        variant="quiet"
        size="small"
        onClick={() => downloadScenario({ ...draft, name: draft.name ?? '' })}
      >
        Download
      </Button>
      {!isOpen && (
        <Button variant="quiet" size="small" onClick={toggleDeleted}>
          {isDeleted ? 'Restore' : 'Delete'}
        </Button>
      )}
    </li>
  );
}
