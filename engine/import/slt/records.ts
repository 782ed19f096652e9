/** Reads sqllogictest files, in the flavours of SQLite, DuckDB and DataFusion. */

export type SortMode = 'nosort' | 'rowsort' | 'valuesort';

interface RecordBase {
  /** The index of the record's first line after its conditions. */
  readonly line: number;
  /** The `onlyif` or `skipif` line that rules this record out. */
  readonly excludedBy?: string;
}

export interface StatementRecord extends RecordBase {
  readonly kind: 'statement';
  readonly sql: string;
  readonly expects: 'ok' | 'error' | 'maybe';
}

export interface QueryRecord extends RecordBase {
  readonly kind: 'query';
  readonly sql: string;
  /** One letter a column. */
  readonly types: string;
  readonly sort?: SortMode;
  /** Queries with one label must give one result. */
  readonly label?: string;
  /** The lines below `----`, if there is one. */
  readonly expected?: readonly string[];
}

/** Any other line, such as `halt` or `require json`. */
export interface Directive extends RecordBase {
  readonly kind: 'directive';
  readonly words: readonly string[];
}

export type SltRecord = StatementRecord | QueryRecord | Directive;
