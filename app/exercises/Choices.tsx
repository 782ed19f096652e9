import type { ReactNode } from 'react';
import lessonStyles from '../lessons/Lessons.module.css';
import styles from './Exercises.module.css';

interface ChoicesProps<Value> {
  readonly legend: string;
  readonly help: string;
  readonly choices: readonly Readonly<{ value: Value; label: string }>[];
  /** Empty is the answer "none". Absent is no answer. */
  readonly chosen: readonly Value[] | undefined;
  readonly onChange: (chosen: readonly Value[] | undefined) => void;
}

export function Choices<Value>(props: ChoicesProps<Value>): ReactNode {
  const { legend, help, choices, chosen, onChange } = props;
  const isChosen = (value: Value): boolean => chosen?.includes(value) ?? false;

  function toggle(toggled: Value): void {
    const values = choices.map(({ value }) => value);
    const next = values.filter((value) => isChosen(value) !== (value === toggled));
    onChange(next.length > 0 ? next : undefined);
  }

  return (
    <fieldset className={lessonStyles.choices}>
      <legend>{legend}</legend>
      <p className={lessonStyles.muted}>{help}</p>
      {choices.map(({ value, label }, index) => (
        <label key={index}>
          <input type="checkbox" checked={isChosen(value)} onChange={() => toggle(value)} />
          {label}
        </label>
      ))}
      <NoneChoice label="None of them" chosen={chosen} onChange={onChange} />
    </fieldset>
  );
}

interface NoneChoiceProps {
  readonly label: string;
  readonly chosen: readonly unknown[] | undefined;
  readonly onChange: (chosen: readonly never[] | undefined) => void;
}

/** "None" has to be said, or an exercise that was never opened could earn a mark. */
export function NoneChoice({ label, chosen, onChange }: NoneChoiceProps): ReactNode {
  return (
    <label>
      <input
        type="checkbox"
        checked={chosen?.length === 0}
        onChange={({ target }) => onChange(target.checked ? [] : undefined)}
      />
      <span className={styles.prose}>{label}</span>
    </label>
  );
}
