import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { readScenarioFile } from '../../engine/workbench/links/scenarioFile.ts';
import { atWork, isUnsaved, newDraftId, saveDraft, textsOf } from '../store/drafts.ts';
import { openPage } from '../store/navigation.ts';
import { pageOnShow, sectionOnShow } from '../store/inputs.ts';
import { isBlank, usePlayground, type PlaygroundState } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { messageOf } from '../ui/messageOf.ts';
import styles from './DraftsDialog.module.css';
import { downloadScenario } from './files.ts';

const MOST_FILE_MEGABYTES = 100;

interface SaveFormProps {
  readonly onSaved: () => void;
  readonly onOpened: () => void;
}

function hasWorkOffScreen(state: PlaygroundState): boolean {
  const shown = textsOf(sectionOnShow(state));
  return textsOf(state).some((text) => !isBlank(text) && !shown.includes(text));
}

/** Saves the work of every section under a name or as a file, and opens such files. */
export function SaveForm({ onSaved, onOpened }: SaveFormProps): ReactNode {
  const [name, setName] = useState('');
  const [problem, setProblem] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const holdsMore = usePlayground(hasWorkOffScreen);

  function saveAsFile(): void {
    downloadScenario({ ...atWork(pageOnShow(usePlayground.getState())), name: name.trim() });
  }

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
        <Button onClick={saveAsFile}>Save as a file</Button>
        <Button onClick={() => picker.current?.click()}>Open a file</Button>
      </div>
      {holdsMore && (
        <p className={styles.note}>
          Unlike a link, a file also holds what you have in the other sections.
        </p>
      )}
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
