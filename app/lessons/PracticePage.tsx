import { useState, type ReactNode } from 'react';
import type { ExerciseSet } from '../../engine/protocol.ts';
import { openPage } from '../store/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Classroom } from './Classroom.tsx';
import { ExerciseStage } from './ExerciseStage.tsx';
import { LessonResults } from './LessonResults.tsx';
import styles from './Lessons.module.css';
import { Prose } from './Prose.tsx';
import { exerciseId, progressOf, useSaved } from '../store/savedLessons.ts';
import { SetEditor } from './SetEditor.tsx';
import { practicePage } from './stages.ts';

export function PracticePage({ set, at }: { set: ExerciseSet; at: number }): ReactNode {
  useSaved();
  const [isCopying, setCopying] = useState(false);
  const ids = set.exercises.map(exerciseId);
  const open = (index: number): void =>
    openPage(practicePage(set, index, progressOf(ids[index]).query));

  const heading = (
    <>
      <h2>{set.title || 'Exercises'}</h2>
      <p className={styles.muted}>
        These exercises are for practice, not for marks: the link holds the answers.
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
    <Classroom heading={heading} outputs={<LessonResults />}>
      <ExerciseStage id={ids[at]} exercise={set.exercises[at]} />
      <div className={styles.footer}>
        {next}
        <Button variant="quiet" onClick={() => setCopying(true)}>
          Edit a copy of this set
        </Button>
      </div>
      {isCopying && <SetEditor set={set} onClose={() => setCopying(false)} />}
    </Classroom>
  );
}
