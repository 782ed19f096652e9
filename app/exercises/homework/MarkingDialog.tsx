import { useMemo, useState, type ReactNode } from 'react';
import { counted } from '../../../engine/base/wording.ts';
import type { ExerciseSet } from '../../../engine/protocol.ts';
import { likeliestSet } from '../../../engine/workbench/homework/entries.ts';
import { addForMarking, clearHandIns, showMarking, useMarking } from '../../store/marking.ts';
import { earlierVersions, ownSets } from '../../store/savedSets.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { FileButton } from '../../ui/FileButton.tsx';
import { Notice } from '../../ui/Notice.tsx';
import styles from './Homework.module.css';
import { Marks } from './Marks.tsx';

interface Candidate {
  readonly label: string;
  readonly set: ExerciseSet;
}

function candidate(set: ExerciseSet, origin = ''): Candidate {
  return { set, label: `${set.title || 'Untitled'}${origin}` };
}

export default function MarkingDialog(): ReactNode {
  const { files, givenSet, problem } = useMarking();
  const [stored] = useState(() => [
    ...ownSets().map(({ set }) => candidate(set)),
    ...earlierVersions().map((set) => candidate(set, ', as it was shared')),
  ]);
  const candidates = useMemo(
    () => (givenSet ? [candidate(givenSet, ', from its file'), ...stored] : stored),
    [givenSet, stored],
  );
  const likeliest = useMemo(
    () =>
      givenSet ??
      likeliestSet(
        stored.map(({ set }) => set),
        files,
      ),
    [givenSet, stored, files],
  );
  const [chosen, choose] = useState<ExerciseSet>();
  const set = candidates.find((each) => each.set === chosen)?.set ?? likeliest;

  return (
    <Dialog title="Mark hand-ins" fillsWindow onClose={() => showMarking(false)}>
      <div className={styles.marking}>
        <div className={styles.bar}>
          {set && (
            <label>
              Set{' '}
              <select
                value={candidates.findIndex((each) => each.set === set)}
                onChange={({ target }) => choose(candidates[Number(target.value)].set)}
              >
                {candidates.map(({ label }, at) => (
                  <option key={at} value={at}>
                    {label}
                  </option>
                ))}
              </select>
            </label>
          )}
          <FileButton multiple onFiles={(picked) => void addForMarking(picked)}>
            Add files
          </FileButton>
          {files.length > 0 && (
            <Button variant="quiet" onClick={clearHandIns}>
              Clear the table
            </Button>
          )}
        </div>
        {problem && <Notice tone="error">{problem}</Notice>}
        {!set && (
          <Notice tone="warning">
            This browser has no set to mark with. Add the file that “Save as a file” in the set’s
            editor saves.
          </Notice>
        )}
        {set && files.length > 0 ? (
          <Marks set={set} files={files} />
        ) : (
          <p className={styles.dropZone}>
            <strong>
              {files.length > 0
                ? `${counted(files.length, 'file')} to mark.`
                : 'Drop the students’ files here.'}
            </strong>
            They are marked in this browser, and sent nowhere.
          </p>
        )}
      </div>
    </Dialog>
  );
}
