import { useRef, type ReactNode } from 'react';
import type { Exercise, ExerciseKind, Review } from '../../../engine/protocol.ts';
import { kindOf } from '../../../engine/workbench/homework/questions.ts';
import { isBlank, usePlayground } from '../../store/playground.ts';
import { Button } from '../../ui/Button.tsx';
import { GrowingTextArea } from '../../ui/GrowingTextArea.tsx';
import { DemandFields } from './DemandFields.tsx';
import { asKind, KINDS, textIn, withText, type Filled } from './kinds.ts';
import styles from './SetEditor.module.css';

interface ExerciseFieldsProps {
  readonly number: number;
  readonly exercise: Exercise;
  readonly review: Review | undefined;
  readonly onChange: (exercise: Exercise) => void;
  readonly onRemove: (() => void) | undefined;
}

export function ExerciseFields(props: ExerciseFieldsProps): ReactNode {
  const { number, exercise, review, onChange, onRemove } = props;
  const { setup, query } = usePlayground((state) => state.scenario);
  const otherQuery = usePlayground(({ view }) => view.otherQuery);
  const kind = kindOf(exercise);
  const { fields } = KINDS[kind];

  // What was typed under another kind comes back with it, while the editor is open.
  const earlier = useRef<Partial<Record<ExerciseKind, Exercise>>>({});
  function changeKind(next: ExerciseKind): void {
    earlier.current[kind] = exercise;
    const before = earlier.current[next];
    onChange({ ...before, ...asKind(next, { ...before, ...exercise }) });
  }

  const offered: Filled = { setup, answer: query, query, left: query, right: otherQuery };
  const queries = fields.filter(({ key }) => key !== 'setup' && key in offered);
  const takesPlayground =
    !isBlank(query) &&
    queries.length > 0 &&
    queries.every((field) => isBlank(textIn(exercise, field)));
  return (
    <fieldset className={styles.exercise}>
      <legend>Exercise {number}</legend>
      <select
        aria-label="Kind of exercise"
        value={kind}
        onChange={({ target }) => changeKind(target.value as ExerciseKind)}
      >
        {Object.entries(KINDS).map(([value, { name }]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      {fields.map((field) => (
        <label key={field.key}>
          {field.label}
          <GrowingTextArea
            className={field.form === 'prose' ? undefined : styles.sql}
            spellCheck={field.form === 'prose'}
            placeholder={field.example}
            value={textIn(exercise, field)}
            onChange={({ target }) => onChange(withText(exercise, field, target.value))}
          />
        </label>
      ))}
      {exercise.kind === undefined && <DemandFields exercise={exercise} onChange={onChange} />}
      <div className={styles.tools}>
        <p className={review?.fault ? styles.fault : undefined} aria-live="polite">
          {review ? (review.fault ?? `Ready. ${review.remark ?? ''}`) : 'Checking…'}
        </p>
        {takesPlayground && (
          <Button
            size="small"
            onClick={() => onChange({ ...exercise, ...asKind(kind, { ...exercise, ...offered }) })}
          >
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
