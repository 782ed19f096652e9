import type { Edit } from '../../base/edits.ts';
import type { Table } from './table.ts';

/**
 * An edit, as ways to write it and a test of the outcome. A setup may compute, update and delete
 * rows, so only running it shows whether a way does what was asked and no more.
 */
export interface Change {
  /** The least intrusive comes first. */
  readonly ways: readonly (readonly Edit[])[];
  /** Absent where the table is to be gone. */
  readonly isDone?: (after: Table) => boolean;
  /** Why not, if every way runs but gives something else. */
  readonly obstacle: string;
}
