import type { Cell } from '../../types/type.ts';

/** The names of the types that an imported column can be given. */
export type ImportType =
  'boolean' | 'integer' | 'bigint' | 'numeric' | 'double precision' | 'text' | 'date' | 'timestamp';

/** How values are written where there are two ways: what a date starts with, or the decimal mark. */
export type Convention = 'day' | 'month' | '.' | ',';

/** Something that the text leaves open, with the answer that was used. */
export interface ImportQuestion {
  readonly id: string;
  readonly label: string;
  /** Why the text cannot settle it. Absent where the guess is safe and the choice is a courtesy. */
  readonly doubt?: string;
  readonly options: readonly { readonly value: string; readonly label: string }[];
  readonly answer: string;
}

export interface ImportChoices {
  /** By question id. */
  readonly answers?: ReadonlyMap<string, string>;
  /** By column position. */
  readonly types?: ReadonlyMap<number, ImportType>;
}

export interface ImportedColumn {
  readonly name: string;
  readonly type: ImportType;
  readonly nullable: boolean;
}

export interface ImportedTable {
  readonly columns: ImportedColumn[];
  readonly rows: Cell[][];
}

/** A row cut into cells, none of which has been interpreted yet. */
export interface RawRow {
  readonly line: number;
  readonly cells: readonly string[];
  readonly quoted?: readonly boolean[];
}

/** What the readers of the different forms agree on. Every row is as wide as the header. */
export interface RawTable {
  readonly header: readonly string[];
  readonly rows: readonly RawRow[];
  /** Where the form prints them, as DuckDB's does. */
  readonly types?: readonly (ImportType | undefined)[];
  /** A database printed it, so `1,5` and `01/02/2024` can only be text. */
  readonly fromDatabase: boolean;
  /** How NULL is written, where that is certain and nothing else is written the same way. */
  readonly certainNull?: string;
  /** How the tool that prints this form usually writes NULL. */
  readonly usualNull?: string;
  readonly delimiter?: string;
}
