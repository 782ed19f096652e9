import type { ReactNode } from 'react';
import { inputsOnShow } from '../store/inputs.ts';
import { usePlayground } from '../store/playground.ts';
import { ClockField } from './ClockField.tsx';
import styles from './InputFields.module.css';
import { ParameterField } from './ParameterField.tsx';

/** A field for each parameter, and one for the clock if anything reads it. */
export function InputFields(): ReactNode {
  const state = usePlayground();
  const { parameters, now } = inputsOnShow(state);
  if (parameters.length === 0 && now === undefined) return null;
  return (
    <section className={styles.fields} aria-label="Values for the query" data-inputs>
      {parameters.map((parameter) => (
        <ParameterField key={parameter.name} {...parameter} />
      ))}
      {now !== undefined && <ClockField now={state.scenario.options.now ?? now} />}
    </section>
  );
}
