import type { ReactNode } from 'react';
import type { ImportType } from '../../engine/protocol.ts';
import fields from './fields.module.css';

const TYPES: readonly ImportType[] = [
  'text',
  'integer',
  'bigint',
  'numeric',
  'double precision',
  'boolean',
  'date',
  'timestamp',
];

interface TypeSelectProps {
  readonly label: string;
  readonly value: ImportType;
  readonly onChange: (type: ImportType) => void;
}

export function TypeSelect({ label, value, onChange }: TypeSelectProps): ReactNode {
  return (
    <select
      className={fields.field}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(TYPES[event.target.selectedIndex])}
    >
      {TYPES.map((type) => (
        <option key={type}>{type}</option>
      ))}
    </select>
  );
}
