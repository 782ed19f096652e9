/** Runs a setup script, and gives the database that it leaves. */
import { draftedNames } from '../base/draftLabel.ts';
import type { Note } from '../base/notes.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { Data, Schema, TableSchema, ViewSchema } from '../catalog/schema.ts';
import { scannedSchemaOf } from '../catalog/tableSchema.ts';
import type { UserType } from '../catalog/userTypes.ts';
import type { CreateRoutine } from '../sql/objectSyntax.ts';
import type { KnownScript, RowRecall } from '../sql/rowRuns.ts';
import { parseScript } from '../sql/script.ts';
import { declarationsOf } from './evaluate.ts';
import { checkDeferredKeys, settleForeignKeys } from './foreignKeys.ts';
import { summarized } from './notes.ts';
import { dropTransient } from './relations.ts';
import { runStatement } from './run.ts';
import { Session, type SetupOptions } from './session.ts';
import { checkViews } from './views.ts';

export interface Setup extends KnownScript {
  readonly schema: Schema;
  readonly data: Data;
  /** Without those that could not be loaded. */
  readonly relations: readonly (TableSchema | ViewSchema)[];
  /** The names of the tables that were drafted from a query, and so are guesses. */
  readonly drafted: readonly string[];
  readonly notes: Note[];
  readonly types: readonly UserType[];
  readonly routines: readonly CreateRoutine[];
  /** The script, which their spans point into. */
  readonly text: string;
}

function schemasOf(catalog: Catalog): Map<string, TableSchema | ViewSchema> {
  const schemas = new Map<string, TableSchema | ViewSchema>();
  for (const relation of catalog.all()) {
    if (relation.kind === 'view') schemas.set(relation.name, relation.schema);
    if (relation.kind === 'table') schemas.set(relation.name, scannedSchemaOf(relation, catalog));
  }
  return schemas;
}

/** Runs more statements in a session. Earlier results of that session no longer hold. */
export function runScript(session: Session, text: string, recall?: RowRecall): Setup {
  const { catalog, notes } = session;
  session.begin(text);
  for (const statement of parseScript(text, notes, session.dialect.grammar, recall)) {
    runStatement(session, statement);
  }
  dropTransient(session);
  if (session.hasUncheckedKeys) settleForeignKeys(session);
  checkDeferredKeys(session);
  checkViews(session);
  const schemas = schemasOf(catalog);
  return {
    schema: {
      ...declarationsOf(session),
      // Rows that hold the time tie every query to it.
      clock: session.clock.reading === undefined ? undefined : session.clock,
      resolve(parts) {
        const { name, schema } = catalog.readable(parts);
        return schemas.get(name) ?? schema;
      },
    },
    data: catalog.data(),
    relations: [...schemas.values()],
    drafted: draftedNames(text),
    notes: summarized(notes),
    types: catalog.types.all(),
    routines: [...catalog.routines.values()].flat(),
    text,
    runs: recall?.runs ?? [],
  };
}

export function runSetup(text: string, options: SetupOptions = {}, recall?: RowRecall): Setup {
  const session = new Session(options);
  const setup = runScript(session, text, recall);
  for (const table of session.catalog.tables()) table.dropIndexes();
  return setup;
}
