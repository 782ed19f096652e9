/** Runs a setup script, and gives the database that it leaves. */
import type { Data, Schema, TableSchema, ViewSchema } from '../catalog/schema.ts';
import { parseScript } from '../sql/script.ts';
import type { Statement } from '../sql/statementSyntax.ts';
import { draftedNames } from '../base/draftLabel.ts';
import { located, SqlError, type Note } from '../base/error.ts';
import { runAlterTable, runCreateIndex } from './alterTable.ts';
import { runDelete, runTruncate, runUpdate } from './changes.ts';
import { checkDeferredKeys, settleForeignKeys } from './constraints.ts';
import { runCreateTable } from './createTable.ts';
import { createCounter, findSequence } from './defaults.ts';
import { runCopy, runInsert } from './insert.ts';
import { runDrop } from './relations.ts';
import { Session } from './session.ts';
import { checkViews, runCreateView } from './views.ts';

export interface Setup {
  readonly schema: Schema;
  readonly data: Data;
  readonly relations: readonly (TableSchema | ViewSchema)[];
  /** The names of the tables that were drafted from a query, and so are guesses. */
  readonly drafted: readonly string[];
  readonly notes: Note[];
}

function runTransaction(session: Session, action: 'begin' | 'commit' | 'rollback'): void {
  if (action === 'begin') {
    session.rollBack ??= session.catalog.snapshot();
    return;
  }
  if (action === 'rollback') {
    if (!session.rollBack) {
      throw new SqlError('unsupported', 'ROLLBACK without BEGIN is not supported.');
    }
    session.rollBack();
  }
  session.rollBack = undefined;
}

function setForeignKeyChecks(session: Session, enabled: boolean): void {
  if (enabled && !session.checksForeignKeys) settleForeignKeys(session);
  session.checksForeignKeys = enabled;
  session.checksWereOff ||= !enabled;
}

function runStatement(session: Session, statement: Statement): void {
  const { catalog } = session;
  switch (statement.kind) {
    case 'createTable':
      return runCreateTable(session, statement);
    case 'createView':
      return runCreateView(session, statement);
    case 'createIndex':
      return runCreateIndex(session, statement);
    case 'insert':
      return runInsert(session, statement);
    case 'copy':
      return runCopy(session, statement);
    case 'update':
      return runUpdate(session, statement);
    case 'delete':
      return runDelete(session, statement);
    case 'truncate':
      return runTruncate(session, statement);
    case 'alterTable':
      return runAlterTable(session, statement);
    case 'drop':
      return runDrop(session, statement);
    case 'transaction':
      return runTransaction(session, statement.action);
    case 'foreignKeyChecks':
      return setForeignKeyChecks(session, statement.enabled);
    case 'use':
      return catalog.use(statement.schema);
    case 'createSequence':
      if (statement.ifNotExists && catalog.sequences.has(statement.name)) return;
      catalog.sequences.set(statement.name, createCounter(statement.counter));
      return;
    case 'setSequence': {
      const counter = findSequence(session, statement.name);
      counter.next = statement.value + (statement.used ? counter.step : 0);
      return;
    }
    case 'createTrigger': {
      const relation = catalog.find(statement.table);
      if (relation.kind === 'table') {
        relation.definition = { ...relation.definition, hasTrigger: true };
      }
      return;
    }
    case 'skipped':
      return;
  }
}

/** Runs more statements in a session. Earlier results of that session no longer hold. */
export function runScript(session: Session, text: string): Setup {
  const { catalog, notes } = session;
  for (const statement of parseScript(text, notes)) {
    try {
      runStatement(session, statement);
    } catch (error) {
      throw located(error, statement.span);
    }
  }
  if (session.checksWereOff) settleForeignKeys(session);
  checkDeferredKeys(session);
  checkViews(session);
  return {
    schema: { resolve: (parts) => catalog.resolve(parts) },
    data: catalog.data(),
    relations: catalog.all().map(({ schema }) => schema),
    drafted: draftedNames(text),
    notes,
  };
}

export function runSetup(text: string, budgetScale?: number): Setup {
  const session = new Session(budgetScale);
  const setup = runScript(session, text);
  for (const table of session.catalog.tables()) table.dropIndexes();
  return setup;
}
