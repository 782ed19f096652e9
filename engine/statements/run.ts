/** Runs one statement, or else goes on without it where the setup can. */
import { locating, orSqlError, SqlError } from '../base/error.ts';
import { lastPart } from '../catalog/catalog.ts';
import { qualifierOf } from '../catalog/namespace.ts';
import { columnNamesOf } from '../catalog/relation.ts';
import type { Block, Branch, Statement } from '../sql/statementSyntax.ts';
import { changeConstraints, runAlterTable, runCreateIndex } from './alterTable.ts';
import { dropTypes, runAlterType } from './alterType.ts';
import { runDelete, runTruncate, runUpdate } from './changes.ts';
import { reserveIndexName } from './constraintNames.ts';
import { runCreateTable } from './createTable.ts';
import { createCounter, findSequence } from './defaults.ts';
import { settleForeignKeys } from './foreignKeys.ts';
import { runCopy, runInsert } from './insert.ts';
import { isKnownEmpty, Losses } from './losses.ts';
import { withoutOpeningDrops } from './openingDrops.ts';
import { findIndexes, renameSchema, runDrop } from './relations.ts';
import {
  createRoutine,
  createTrigger,
  dropRoutines,
  dropTrigger,
  renameRoutine,
} from './routines.ts';
import { restart, runSequenceCalls } from './sequences.ts';
import type { Session } from './session.ts';
import { skipStatement } from './skipped.ts';
import { runTransaction } from './transactions.ts';
import { runCreateType } from './userTypes.ts';
import { repointViews } from './viewReferences.ts';
import { runCreateView } from './views.ts';

function runBlock(session: Session, { statements, tentative, span }: Block): void {
  const runAll = (): void => statements.forEach((statement) => runStatement(session, statement));
  if (!tentative) return runAll();
  const rollBack = session.catalog.snapshot();
  const { isTentative } = session;
  session.isTentative = true;
  const failure = orSqlError(runAll);
  session.isTentative = isTentative;
  if (!(failure instanceof SqlError)) return;
  if (failure.kind === 'limit') throw failure;
  rollBack();
  session.note(failure.span, 'skipped-block', session.lineOf(span), failure.message);
}

function runBranch(session: Session, { test, whenTrue, whenFalse }: Branch): void {
  const { catalog } = session;
  const { table, column, exists } = test;
  const isThere =
    catalog.lookUp(table).some(({ ownName }) => ownName === lastPart(table)) &&
    (!column || columnNamesOf(catalog.readable(table)).includes(column.text));
  for (const statement of isThere === exists ? whenTrue : whenFalse) {
    runStatement(session, statement);
  }
}

function carryOut(session: Session, statement: Statement): void {
  const { catalog } = session;
  switch (statement.kind) {
    case 'createTable':
      session.hasCreated = true;
      return runCreateTable(session, statement);
    case 'createView':
      session.hasCreated = true;
      return runCreateView(session, statement);
    case 'createIndex':
      return runCreateIndex(session, statement);
    case 'createType':
      return runCreateType(session, statement);
    case 'createRoutine':
      return createRoutine(catalog, statement);
    case 'createTrigger':
      return createTrigger(catalog, statement);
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
    case 'alterType':
      return runAlterType(session, statement);
    case 'drop': {
      const drop = withoutOpeningDrops(session, statement);
      if (drop.what === 'type') return dropTypes(session, drop);
      if (drop.what === 'routine') return dropRoutines(catalog, drop);
      return runDrop(session, drop);
    }
    case 'dropTrigger':
      return dropTrigger(catalog, statement.name, statement.on);
    case 'renameRoutine':
      return renameRoutine(catalog, statement.name.text, statement.to.text);
    case 'renameSchema':
      return renameSchema(session, statement.name, statement.to);
    case 'renameIndex':
      for (const { table, index } of findIndexes(session, [statement.name])) {
        changeConstraints(table, [index], { name: statement.to.text, unnamed: false });
      }
      return;
    case 'transaction':
      return runTransaction(session, statement);
    case 'branch':
      return runBranch(session, statement);
    case 'block':
      return runBlock(session, statement);
    case 'foreignKeyChecks':
      session.checksForeignKeys = statement.enabled;
      if (!statement.enabled) session.checksWereOff = session.hasUncheckedKeys = true;
      else if (session.checksWereOff) settleForeignKeys(session);
      return;
    case 'use':
      catalog.searchPath.schemas = statement.schemas.map((schema) => qualifierOf([schema]));
      if (statement.isDatabase) {
        catalog.searchPath.databases.add(statement.schemas[0].toLowerCase());
      }
      return repointViews(session);
    case 'createSequence':
      if (statement.ifNotExists && catalog.sequences.has(statement.name)) return;
      catalog.sequences.set(statement.name, createCounter(statement.counter));
      return;
    case 'renameSequence': {
      // The defaults that draw on it still have the old name.
      const counter = catalog.sequences.get(statement.name.text);
      if (counter) catalog.sequences.set(statement.to.text, counter);
      return;
    }
    case 'restartSequence':
      return restart(findSequence(session, statement.name), statement.value);
    case 'sequenceCalls':
      return runSequenceCalls(session, statement.query);
    case 'plainIndex':
      return reserveIndexName(session, statement);
    case 'calls': {
      const message = `The function that is called on line ${session.lineOf(statement.span)} was not run.`;
      const cause = new SqlError('unsupported', message, statement.span);
      return new Losses(session, cause).apply(statement.effects);
    }
    case 'unread':
      throw statement.error;
    case 'skipped':
      return;
  }
}

function changesRowsThatExist({ catalog }: Session, statement: Statement): boolean {
  if (statement.kind !== 'update' && statement.kind !== 'delete') return false;
  const found = catalog.lookUp(statement.table);
  return found.length === 1 && found[0].kind === 'table' && !isKnownEmpty(found[0]);
}

export function runStatement(session: Session, statement: Statement): void {
  const hadRows = changesRowsThatExist(session, statement);
  locating(statement.span, () => {
    const failure = session.failureOf(() => carryOut(session, statement));
    if (failure) skipStatement(session, statement, failure, hadRows);
  });
}
