import type { Span } from '../../base/error.ts';

export type Dialect = 'postgres' | 'duckdb' | 'sqlite' | 'datafusion' | 'mysql' | 'presto';

export const DIALECT_NAMES: Readonly<Record<Dialect, string>> = {
  postgres: 'PostgreSQL',
  duckdb: 'DuckDB',
  sqlite: 'SQLite',
  datafusion: 'DataFusion',
  mysql: 'MySQL',
  presto: 'Presto',
};

/** Puts `text` in place of a part of the user's SQL. */
export interface Edit extends Span {
  readonly text: string;
  /** What to list for the user. */
  readonly about: string;
}

/** SQL for another engine, and sentences on how it departs from what the user wrote. */
export interface Translation {
  readonly sql: string;
  readonly notes: readonly string[];
}
