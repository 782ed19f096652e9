import type { ReactNode } from 'react';
import styles from './SearchField.module.css';

interface SearchFieldProps {
  readonly label: string;
  readonly placeholder: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Takes the room that is left in a row of tools. */
export function SearchField({ label, onChange, ...rest }: SearchFieldProps): ReactNode {
  return (
    <input
      className={styles.field}
      type="search"
      aria-label={label}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
