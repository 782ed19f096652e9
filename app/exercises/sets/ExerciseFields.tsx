import type { ReactNode } from 'react';
import type { Exercise } from '../../../engine/protocol.ts';
import { isBlank, usePlayground } from '../../store/playground.ts';
import { Button } from '../../ui/Button.tsx';
import { GrowingTextArea } from '../../ui/GrowingTextArea.tsx';
import styles from './SetEditor.module.css';

const FIELDS = [
  {
    key: 'task',
    label: 'Task',
    isSql: false,
    example: 'List the `name` of everyone with no city.',
  },
  { key: 'hint', label: 'Hint (optional)', isSql: false, example: '' },
  { key: 'setup', label: 'Tables', isSql: true, example: 'CREATE TABLE and INSERT statements' },
  { key: 'answer', label: 'Reference answer', isSql: true, example: 'SELECT …' },
] as const;

interface ExerciseFieldsProps {
  readonly number: number;
  readonly exercise: Exercise;
  readonly fault: string | undefined;
  readonly onChange: (exercise: Exercise) => void;
  readonly onRemove: (() => void) | undefined;
}

export function ExerciseFields(props: ExerciseFieldsProps): ReactNode {
  const { number, exercise, fault, onChange, onRemove } = props;
  const { setup, query } = usePlayground((state) => state.scenario);
  return (
    <fieldset className={styles.exercise}>
      <legend>Exercise {number}</legend>
      {FIELDS.map(({ key, label, isSql, example }) => (
        <label key={key}>
          {label}
          <GrowingTextArea
            className={isSql ? styles.sql : undefined}
            spellCheck={!isSql}
            placeholder={example}
            value={exercise[key] ?? ''}
            onChange={(event) => onChange({ ...exercise, [key]: event.target.value })}
          />
        </label>
      ))}
      <div className={styles.tools}>
        <p className={fault ? styles.fault : undefined} aria-live="polite">
          {fault ?? 'Ready.'}
        </p>
        {isBlank(exercise.answer) && !isBlank(query) && (
          <Button size="small" onClick={() => onChange({ ...exercise, setup, answer: query })}>
            Use the playground’s tables and query
          </Button>
        )}
        {onRemove && (
          <Button size="small" onClick={onRemove}>
            Remove
          </Button>
        )}
      </div>
    </fieldset>
  );
}
