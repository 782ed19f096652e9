import { SqlError } from '../base/error.ts';

export const DIALECTS = ['postgres', 'mysql', 'sqlite', 'duckdb'] as const;

export type Dialect = (typeof DIALECTS)[number];

export interface DialectOption {
  /** Accepted, and as yet without effect: all SQL is read with PostgreSQL's meaning. */
  dialect?: Dialect;
}

export function checkDialect({ dialect }: DialectOption): void {
  if (dialect === undefined || DIALECTS.includes(dialect)) return;
  const message = `There is no dialect "${dialect}". Choose one of ${DIALECTS.join(', ')}.`;
  throw new SqlError('unsupported', message);
}
