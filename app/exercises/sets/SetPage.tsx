import { useState, type ReactNode } from 'react';
import { DIALECT_NAMES, type ExerciseSet } from '../../../engine/protocol.ts';
import { isEmbedded } from '../../store/embedded.ts';
import { openPage } from '../../store/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { Classroom } from '../../lessons/Classroom.tsx';
import { ExerciseStage } from '../ExerciseStage.tsx';
import { LessonResults } from '../../lessons/LessonResults.tsx';
import styles from '../../lessons/Lessons.module.css';
import { Prose } from '../../lessons/Prose.tsx';
import {
  copyOf,
  exerciseId,
  findOwnSet,
  progressOf,
  useSaved,
  type OwnSet,
} from '../../store/savedLessons.ts';
import { SetEditor } from './SetEditor.tsx';
import { practicePage } from '../../lessons/stages.ts';

export function PracticePage({ set, at }: { set: ExerciseSet; at: number }): ReactNode {
  useSaved();
  const [editing, setEditing] = useState<OwnSet>();
  const own = findOwnSet(set);
  const ids = set.exercises.map(exerciseId);
  const open = (index: number): void =>
    openPage(practicePage(set, index, progressOf(ids[index]).query));

  const heading = (
    <>
      <h2>{set.title || 'Exercises'}</h2>
      <p className={styles.muted}>
        These exercises are for practice, not for marks: the link holds the answers.
        {set.dialect && ` They are in ${DIALECT_NAMES[set.dialect]}.`}
      </p>
      <nav className={styles.stages} aria-label="Exercises">
        {ids.map((id, index) => (
          <Button
            key={index}
            size="small"
            aria-label={`Exercise ${index + 1}${progressOf(id).passed ? ', done' : ''}`}
            aria-current={index === at ? 'step' : undefined}
            onClick={() => open(index)}
          >
            {index + 1} {progressOf(id).passed && <Icon name="check" />}
          </Button>
        ))}
      </nav>
      <p className={styles.task}>
        <Prose text={set.exercises[at].task} />
      </p>
    </>
  );
  const next = at + 1 < ids.length && <Button onClick={() => open(at + 1)}>Next exercise</Button>;
  return (
    <>
      <Classroom heading={heading} outputs={<LessonResults />}>
        <ExerciseStage id={ids[at]} exercise={set.exercises[at]} dialect={set.dialect} />
        <div className={styles.footer}>
          {next}
          {own && (
            <Button variant="quiet" onClick={() => setEditing(own)}>
              Edit this set
            </Button>
          )}
          {!isEmbedded && (
            <Button variant="quiet" onClick={() => setEditing(copyOf(set))}>
              Edit a copy of this set
            </Button>
          )}
        </div>
      </Classroom>
      {editing && <SetEditor {...editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
