import { lazy, Suspense, useState, type ReactNode } from 'react';
import { counted } from '../../../engine/base/wording.ts';
import { readSetFile } from '../../../engine/workbench/homework/files.ts';
import { showMarking, useMarking } from '../../store/marking.ts';
import { useSaved } from '../../store/savedLessons.ts';
import { adoptSet, ownSets, type OwnSet } from '../../store/savedSets.ts';
import { Button } from '../../ui/Button.tsx';
import { FileButton } from '../../ui/FileButton.tsx';
import { messageOf } from '../../ui/messageOf.ts';
import { Notice } from '../../ui/Notice.tsx';
import { textOf } from '../../ui/textOf.ts';
import { SetEditor } from './SetEditor.tsx';
import styles from './Sets.module.css';

const MarkingDialog = lazy(() => import('../homework/MarkingDialog.tsx'));

export function OwnSets(): ReactNode {
  useSaved();
  const [editing, setEditing] = useState<Partial<OwnSet>>();
  const [problem, setProblem] = useState<string>();
  const isMarking = useMarking((state) => state.isOpen);

  async function open(file: File): Promise<void> {
    try {
      setEditing(adoptSet(readSetFile(await textOf(file))));
      setProblem(undefined);
    } catch (error) {
      setProblem(`${file.name}: ${messageOf(error)}`);
    }
  }

  return (
    <>
      <h3>For lecturers</h3>
      <p>
        Write your own exercises, and share them as one link: for practice, or as homework without
        the answers. To let a class guess at any query, press “Hide results” above it.
      </p>
      <div className={styles.sets}>
        {ownSets().map((own) => (
          <Button key={own.id} onClick={() => setEditing(own)}>
            Edit “{own.set.title || 'Untitled'}”, {counted(own.set.exercises.length, 'exercise')}
          </Button>
        ))}
        <Button onClick={() => setEditing({})}>Write a set of exercises</Button>
        <FileButton onFiles={([file]) => void open(file)}>Open a set’s file</FileButton>
        <Button onClick={() => showMarking(true)}>Mark hand-ins</Button>
      </div>
      {problem && (
        <Notice tone="error" onDismiss={() => setProblem(undefined)}>
          {problem}
        </Notice>
      )}
      {editing && <SetEditor {...editing} onClose={() => setEditing(undefined)} />}
      <Suspense>{isMarking && <MarkingDialog />}</Suspense>
    </>
  );
}
