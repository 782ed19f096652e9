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
  readonly value: string;
  /** The type that a column has now, which may be any. */
  readonly own?: Readonly<{ name: string; onChoose: () => void }>;
  readonly onChange: (type: ImportType) => void;
}

export function TypeSelect({ label, value, own, onChange }: TypeSelectProps): ReactNode {
  function choose(name: string): void {
    const other = TYPES.find((type) => type === name && type !== own?.name);
    if (other) onChange(other);
    else own?.onChoose();
  }
  return (
    <select
      className={fields.field}
      aria-label={label}
      value={value}
      onChange={(event) => choose(event.target.value)}
    >
      {[...new Set([...TYPES, own?.name ?? value])].map((type) => (
        <option key={type}>{type}</option>
      ))}
    </select>
  );
}
