import { useId, type ReactNode } from 'react';
import { classNames } from './classNames.ts';
import styles from './Segmented.module.css';

interface SegmentedProps<Value extends string> {
  readonly label: string;
  readonly options: readonly Readonly<{ value: Value; label: string }>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly size?: 'medium' | 'small';
}

/** One choice among a few, as a row of radio buttons. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  const name = useId();
  const classes = classNames(styles.group, props.size === 'small' && styles.small);
  return (
    <div className={classes} role="radiogroup" aria-label={props.label}>
      {props.options.map((option) => (
        <label key={option.value} className={styles.segment}>
          <input
            type="radio"
            name={name}
            checked={option.value === props.value}
            onChange={() => props.onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
