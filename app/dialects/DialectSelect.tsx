import type { ReactNode } from 'react';
import { DIALECT_NAMES, DIALECTS, type DialectName } from '../../engine/protocol.ts';
import styles from './DialectSelect.module.css';

interface DialectSelectProps {
  readonly value: DialectName | undefined;
  readonly onChange: (dialect: DialectName | undefined) => void;
}

export function DialectSelect({ value, onChange }: DialectSelectProps): ReactNode {
  return (
    <select
      className={styles.select}
      aria-label="Dialect"
      title="Whose answers to give. With no dialect they are PostgreSQL’s, and other spellings are accepted."
      value={value ?? ''}
      onChange={(event) => onChange(DIALECTS.find((name) => name === event.target.value))}
    >
      <option value="">No dialect</option>
      {DIALECTS.map((name) => (
        <option key={name} value={name}>
          {DIALECT_NAMES[name]}
        </option>
      ))}
    </select>
  );
}
