import { useEffect, useState, type ReactNode } from 'react';
import { DIALECT_NAMES } from '../../../engine/protocol.ts';
import { Classroom } from '../../lessons/Classroom.tsx';
import styles from '../../lessons/Lessons.module.css';
import { isEmbedded } from '../../store/embedded.ts';
import { openPage } from '../../store/navigation.ts';
import { useSaved } from '../../store/savedLessons.ts';
import {
  copyOf,
  findOwnSet,
  rememberOpened,
  type OwnSet,
  type SharedSet,
} from '../../store/savedSets.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { ExerciseOutputs } from '../ExerciseOutputs.tsx';
import { ExerciseStage } from '../ExerciseStage.tsx';
import { HandInButton } from '../homework/HandIn.tsx';
import { HomeworkStage } from '../homework/HomeworkStage.tsx';
import { useKeptAnswer } from '../homework/useKeptAnswer.ts';
import { TaskText } from '../TaskText.tsx';
import { DONE_WORDS, doneIn, progressIds, setPage } from './pages.ts';
import { SetEditor } from './SetEditor.tsx';

const PURPOSES = {
  practice: 'These exercises are for practice, not for marks: the link holds the answers.',
  homework: 'This is homework. Your answers stay in this browser until you hand them in as a file.',
};

/** `shared` must be memoized. */
export function SetPage({ shared, at }: { shared: SharedSet; at: number }): ReactNode {
  useSaved();
  useKeptAnswer(shared, at);
  useEffect(() => rememberOpened(shared), [shared]);
  const [editing, setEditing] = useState<OwnSet>();
  const { kind, set } = shared;
  const { dialect } = set;
  const own = findOwnSet(shared);
  const id = progressIds(shared)[at];
  const question = set.exercises[at];
  const open = (index: number): void => openPage(setPage(shared, index));

  const heading = (
    <>
      <h2>{set.title || 'Exercises'}</h2>
      <p className={styles.muted}>
        {PURPOSES[kind]}
        {dialect && ` They are in ${DIALECT_NAMES[dialect]}.`}
      </p>
      <nav className={styles.stages} aria-label="Exercises">
        {doneIn(shared).map((isDone, index) => (
          <Button
            key={index}
            size="small"
            aria-label={`Exercise ${index + 1}${isDone ? `, ${DONE_WORDS[kind]}` : ''}`}
            aria-current={index === at ? 'step' : undefined}
            onClick={() => open(index)}
          >
            {index + 1} {isDone && (kind === 'homework' ? '•' : <Icon name="check" />)}
          </Button>
        ))}
      </nav>
      <p className={styles.task}>
        <TaskText question={question} />
      </p>
    </>
  );
  const outputs = <ExerciseOutputs question={question} dialect={dialect} />;
  const isLast = at + 1 === set.exercises.length;
  return (
    <>
      <Classroom heading={heading} question={question} outputs={outputs}>
        {kind === 'homework' ? (
          <HomeworkStage id={id} question={question} dialect={dialect} />
        ) : (
          <ExerciseStage id={id} question={set.exercises[at]} dialect={dialect} />
        )}
        <div className={styles.footer}>
          {!isLast && <Button onClick={() => open(at + 1)}>Next exercise</Button>}
          {kind === 'homework' && <HandInButton set={set} isPrimary={isLast} />}
          {own && (
            <Button variant="quiet" onClick={() => setEditing(own)}>
              Edit this set
            </Button>
          )}
          {kind === 'practice' && !isEmbedded && (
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
