/** Puts a find's rows in the place of a setup's own. */
import type { Edit } from '../../base/edits.ts';
import { unlessFailing } from '../../base/error.ts';
import { statementsFor } from '../../database/counterexample.ts';
import type { Finding } from '../../search/search.ts';
import type { Grammar } from '../../sql/grammar.ts';
import { findByName } from '../../sql/names.ts';
import type { Statement } from '../../sql/statementSyntax.ts';
import { runSetup, type Setup } from '../../statements/setup.ts';
import { applyEdits, readScript, statementAtEnd, statementRemoval } from './script.ts';
import { createTableSql } from './sqlText.ts';

const ROW_STATEMENTS: readonly Statement['kind'][] = [
  'insert',
  'copy',
  'update',
  'delete',
  'truncate',
];

function emptying(text: string, { relations }: Setup, statement: Statement): Edit[] {
  if (ROW_STATEMENTS.includes(statement.kind)) return [statementRemoval(text, statement)];
  if (statement.kind !== 'createTable' || !statement.query) return [];
  const tables = relations.filter((relation) => relation.kind === 'table');
  return findByName(tables, statement.name[statement.name.length - 1])
    .slice(0, 1)
    .map((table) => {
      const columns = table.columns.map(({ name, declared }) => ({ name, type: declared.name }));
      return {
        ...statement.span,
        text: createTableSql(table.name, columns, [], table.dialect.grammar)[0],
      };
    });
}

export function appended(text: string, statements: string, grammar?: Grammar): string {
  if (statements === '') return text;
  const sql = statements.trimEnd().replace(/;$/, '');
  return applyEdits(text, statementAtEnd(readScript(text, grammar), sql, '\n'));
}

function shapeOf({ relations }: Setup): string {
  const tables = relations.filter((relation) => relation.kind === 'table');
  return JSON.stringify(
    tables.map(({ name, columns, foreignKeys }) => [
      name,
      columns.map(({ declared }) => declared.name),
      foreignKeys,
    ]),
  );
}

/** The setup without the statements that made its rows, and with the find's at its end. */
export function refilled(text: string, setup: Setup, finding: Pick<Finding, 'inserts'>): string {
  const { grammar } = setup.schema.dialect;
  const edits = readScript(text, grammar).statements.flatMap((each) => emptying(text, setup, each));
  const tidy = unlessFailing(() => {
    const candidate = appended(`${applyEdits(text, edits).trimEnd()}\n`, finding.inserts, grammar);
    return shapeOf(runSetup(candidate, { dialect: setup.schema.dialect.name })) === shapeOf(setup)
      ? candidate
      : undefined;
  });
  // A table's shape may rest on its rows, as when its columns take their types from them.
  return tidy ?? appended(text, statementsFor(setup, finding), grammar);
}
