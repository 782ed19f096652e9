import type { ReactNode } from 'react';
import { Segmented } from '../ui/Segmented.tsx';
import styles from './OptimizerPanel.module.css';

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly options: readonly Readonly<{ value: Value; label: string; meaning: string }>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  /** Follows the meaning. */
  readonly remark?: ReactNode;
  readonly children?: ReactNode;
}

/** A setting of the optimizer, with a sentence on what the chosen value means. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  return (
    <div className={styles.choice}>
      <h3>{props.label}</h3>
      <div className={styles.controls}>
        <Segmented {...props} size="small" />
        {props.children}
      </div>
      <p>
        {props.options.find((option) => option.value === props.value)?.meaning} {props.remark}
      </p>
    </div>
  );
}
