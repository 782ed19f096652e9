/** What the page's grids and the worker say to each other. All of it is plain data. */
import type {
  Convention,
  ImportedTable,
  ImportQuestion,
  ImportType,
} from '../../import/tables/model.ts';
import type { Category, Cell } from '../../types/type.ts';

export interface GridColumn {
  readonly name: string;
  readonly category: Category;
  /** With its bounds, as in `numeric(8,2)`. */
  readonly typeName: string;
  /** Without its bounds or its domain. */
  readonly baseName: string;
  readonly notNull: boolean;
  /** A NULL in it may stand for a value that the setup could not work out. */
  readonly hasUnknowns?: boolean;
}

export interface GridTable {
  readonly name: string;
  readonly columns: readonly GridColumn[];
  readonly bucketedBy: readonly string[];
  /** Why its rows, or some of their values, are unknown. */
  readonly unknown?: string;
  readonly rowCount: number;
  /** The position in the table of `rows[0]`. */
  readonly firstRow: number;
  readonly rows: readonly (readonly Cell[])[];
}

export interface NewColumn {
  readonly name: string;
  /** As SQL spells it. */
  readonly type: string;
  readonly convention?: Convention;
}

type Edit<Kind extends string, Fields = unknown> = Readonly<{ kind: Kind; table: string } & Fields>;

/** Rows and columns are positions from zero. A value that `isTyped` need not be in SQL's spelling. */
export type GridEdit =
  | Edit<'setCell', { row: number; column: number; value: Cell; isTyped?: boolean }>
  | Edit<'addRow'>
  | Edit<'deleteRow', { row: number }>
  | Edit<'setNotNull', { column: number; notNull: boolean }>
  | Edit<'addColumn', NewColumn>
  | Edit<'setType', { column: number; type: ImportType }>
  | Edit<'dropTable'>
  | Edit<'addTable', { columns: readonly NewColumn[] }>;

/** A refusal, in a sentence for the user. */
export interface Refusal {
  readonly error: string;
}

export type EditResult = { readonly setup: string } | Refusal;

export interface ImportPreview {
  /** With only its first rows. */
  readonly table: (ImportedTable & { readonly rowCount: number }) | Refusal;
  readonly questions: readonly ImportQuestion[];
  readonly warnings: readonly string[];
}
