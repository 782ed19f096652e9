import { useState, type ReactNode } from 'react';
import { counted } from '../../../engine/base/wording.ts';
import { Button } from '../../ui/Button.tsx';
import styles from '../../lessons/CourseList.module.css';
import { ownSets, useSaved, type OwnSet } from '../../store/savedLessons.ts';
import { SetEditor } from './SetEditor.tsx';

export function OwnSets(): ReactNode {
  useSaved();
  const [editing, setEditing] = useState<Partial<OwnSet>>();
  return (
    <>
      <h3>For lecturers</h3>
      <p>
        Write your own exercises, and share them as one link. They are for practice, since the link
        holds the answers. To let a class guess at any query, press “Hide results” above it.
      </p>
      <div className={styles.sets}>
        {ownSets().map((own) => (
          <Button key={own.id} onClick={() => setEditing(own)}>
            Edit “{own.set.title || 'Untitled'}”, {counted(own.set.exercises.length, 'exercise')}
          </Button>
        ))}
        <Button onClick={() => setEditing({})}>Write a set of exercises</Button>
      </div>
      {editing && <SetEditor {...editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
