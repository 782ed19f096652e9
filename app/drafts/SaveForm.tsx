import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { readScenarioFile } from '../../engine/workbench/links/scenarioFile.ts';
import { isUnsaved, newDraftId, saveDraft } from '../store/drafts.ts';
import { openPage } from '../store/navigation.ts';
import { pageOnShow } from '../store/inputs.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { messageOf } from '../ui/messageOf.ts';
import styles from './DraftsDialog.module.css';
import { downloadScenario } from './files.ts';

const MOST_FILE_MEGABYTES = 100;

interface SaveFormProps {
  readonly onSaved: () => void;
  readonly onOpened: () => void;
}

/** Saves what is on the screen under a name or as a file, and opens such files. */
export function SaveForm({ onSaved, onOpened }: SaveFormProps): ReactNode {
  const [name, setName] = useState('');
  const [problem, setProblem] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const id = saveDraft(newDraftId(), pageOnShow(usePlayground.getState()), name.trim());
    if (isUnsaved(id)) {
      setProblem('The browser’s storage is full or blocked. Use “Save as a file” to keep this.');
    } else {
      setProblem(undefined);
      setName('');
    }
    onSaved();
  }

  async function open(file: File): Promise<void> {
    try {
      if (file.size > MOST_FILE_MEGABYTES * 1_000_000) {
        throw new Error(`This file is over ${MOST_FILE_MEGABYTES} MB, the limit for a scenario.`);
      }
      openPage(readScenarioFile(await file.text()));
      onOpened();
    } catch (error) {
      setProblem(`${file.name}: ${messageOf(error)}`);
    }
  }

  return (
    <form className={styles.form} onSubmit={save}>
      <input
        className={styles.name}
        aria-label="Name"
        placeholder="A name for this scenario"
        value={name}
        maxLength={120}
        onChange={(event) => setName(event.target.value)}
        data-autofocus
      />
      <Button variant="primary" type="submit" disabled={name.trim() === ''}>
        Save
      </Button>
      <div className={styles.files}>
        <Button
          onClick={() =>
            downloadScenario({ ...pageOnShow(usePlayground.getState()), name: name.trim() })
          }
        >
          Save as a file
        </Button>
        <Button onClick={() => picker.current?.click()}>Open a file</Button>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.item(0);
          if (file) void open(file);
          target.value = '';
        }}
      />
      {problem && (
        <p className={styles.problem} role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
