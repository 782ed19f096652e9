import type { ReactNode } from 'react';
import type { PosedExercise } from '../../engine/protocol.ts';
import lessonStyles from '../lessons/Lessons.module.css';
import { editText } from '../store/edits.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';

export function RestoreButton({ question }: { question: PosedExercise }): ReactNode {
  const setup = usePlayground((state) => state.scenario.setup);
  if (question.kind === 'guards' || setup === question.setup) return null;
  return (
    <>
      {question.kind === 'rows' && (
        <p className={lessonStyles.note}>
          You have changed the data. Predict the rows for the task’s own.
        </p>
      )}
      <Button onClick={() => editText({ setup: question.setup })}>Put the data back</Button>
    </>
  );
}
