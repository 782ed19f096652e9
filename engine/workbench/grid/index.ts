import { orSqlError, SqlError } from '../../base/error.ts';
import type { ImportChoices } from '../../import/tables/model.ts';
import { Reading } from '../../import/tables/reading.ts';
import type { Setup } from '../../statements/setup.ts';
import type { LoadOptions } from '../playground.ts';
import { addTable, editSetup } from './edit.ts';
import type { EditResult, GridEdit, GridTable, ImportPreview, Refusal } from './model.ts';
import { pageOf, tablesOf } from './table.ts';

const PREVIEW_ROWS = 20;

export interface GridApi {
  /** Every table, with one page of its rows. `pages` is by table name, and counts from zero. */
  readTables(
    setup: string,
    pages: ReadonlyMap<string, number>,
    pageRows: number,
    options?: LoadOptions,
  ): GridTable[] | Refusal;
  editSetup(setup: string, edit: GridEdit, options?: LoadOptions): EditResult;
  previewImport(input: string | Uint8Array, choices: ImportChoices): Promise<ImportPreview>;
  addImport(
    setup: string,
    name: string,
    input: string | Uint8Array,
    choices: ImportChoices,
    options?: LoadOptions,
  ): Promise<EditResult>;
}

/** The worker's side of the Data panel. It keeps no state, so the worker can be replaced. */
export function createGridApi(load: (setup: string, options?: LoadOptions) => Setup): GridApi {
  return {
    readTables: (setup, pages, pageRows, options) =>
      orRefusal(() =>
        tablesOf(load(setup, options)).map((table) =>
          pageOf(table, pages.get(table.schema.name) ?? 0, pageRows),
        ),
      ),

    editSetup: (setup, edit, options) =>
      orRefusal(() => ({ setup: editSetup((text) => load(text, options), setup, edit) })),

    async previewImport(input, choices) {
      const { readTable } = await import('../../import/tables/readTable.ts');
      const reading = new Reading(choices);
      const table = orRefusal(() => {
        const { columns, rows } = readTable(input, reading);
        return { columns, rows: rows.slice(0, PREVIEW_ROWS), rowCount: rows.length };
      });
      return { table, questions: reading.questions, warnings: reading.warnings };
    },

    async addImport(setup, name, input, choices, options) {
      const { readTable } = await import('../../import/tables/readTable.ts');
      const reading = new Reading(choices);
      return orRefusal(() => {
        const { columns, rows } = readTable(input, reading);
        const noted = columns.map((it, at) => ({ ...it, convention: reading.conventions.get(at) }));
        return { setup: addTable((text) => load(text, options), setup, name, noted, rows) };
      });
    },
  };
}

function orRefusal<Result>(task: () => Result): Result | Refusal {
  const result = orSqlError(task);
  return result instanceof SqlError ? { error: result.message } : result;
}
