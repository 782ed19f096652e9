/** Writes drafts into the setup: new tables after it, and new columns where their tables are. */
import { ASSUMED_COMMENT } from '../../base/draftLabel.ts';
import { insertAt, type Edit } from '../../base/edits.ts';
import type { Grammar } from '../../sql/grammar.ts';
import { endsInComment } from '../../sql/lexer.ts';
import { quoteName } from '../../sql/names.ts';
import type { CreateTable, Insert, RowSyntax, Statement } from '../../sql/statementSyntax.ts';
import { applyEdits, readScript, statementAtEnd, type Script } from '../grid/script.ts';
import { cellLiteral } from '../grid/sqlText.ts';
import { typeOf, type DraftColumn, type DraftTable } from './model.ts';
import { primaryKeyOf } from './names.ts';
import { cellsOf } from './rows.ts';

function definitionOf(column: DraftColumn, grammar?: Grammar): string {
  const type = typeOf(column);
  const constraint = column === primaryKeyOf(column.table) ? ' PRIMARY KEY' : '';
  // A type of the setup's own keeps its spelling.
  return `${quoteName(column.name, grammar)} ${type.name.includes('"') ? type.name : type.name.toUpperCase()}${constraint}`;
}

/** The drafted cells of each row, without parentheses. */
function rowsOf({ columns }: DraftTable): string[] {
  const cells = [...columns.values()].map((column) =>
    cellsOf(column).map((cell) => cellLiteral(cell, typeOf(column))),
  );
  return cells[0].map((_, row) => cells.map((column) => column[row]).join(', '));
}

function tableSql(table: DraftTable, grammar?: Grammar): string {
  const name = quoteName(table.name, grammar);
  const definitions = [...table.columns.values()].map(
    (column) => `  ${definitionOf(column, grammar)}`,
  );
  const rows = rowsOf(table).map((row) => `  (${row})`);
  return [
    ASSUMED_COMMENT,
    `CREATE TABLE ${name} (\n${definitions.join(',\n')}\n);`,
    `INSERT INTO ${name} VALUES\n${rows.join(',\n')};\n`,
  ].join('\n');
}

/** Nothing, unless only CREATE TABLE and INSERT ... VALUES can depend on the table's width. */
function growthInPlace(
  { statements }: Script,
  table: DraftTable,
  grammar?: Grammar,
): Edit[] | undefined {
  const isOwn = (statement: CreateTable | Insert): boolean =>
    (statement.kind === 'insert' ? statement.table : statement.name).at(-1)?.text === table.name;
  const isPlain = (statement: Statement): boolean =>
    (statement.kind === 'createTable' && !statement.query && !statement.like) ||
    (statement.kind === 'insert' && statement.source.kind === 'rows');
  if (!statements.every(isPlain)) return undefined;
  const columns = [...table.columns.values()];
  const rows = rowsOf(table);
  let count = 0;
  return statements.flatMap((statement) => {
    if (statement.kind === 'createTable' && isOwn(statement)) {
      const { end } = statement.columns[statement.columns.length - 1].span;
      return insertAt(
        end,
        columns.map((column) => `,\n  ${definitionOf(column, grammar)}`).join(''),
      );
    }
    if (statement.kind !== 'insert' || statement.source.kind !== 'rows' || !isOwn(statement)) {
      return [];
    }
    const written = statement.source.rows;
    const width = statement.columns?.length ?? table.stored?.columns.length;
    const all = Array.from({ length: written.count }, (_, i) => written.row(i));
    // Rows that leave their last columns out leave the new ones NULL too.
    if (width === 1 ? all.some(isBare) : all.some(({ cells }) => cells.length !== width)) return [];
    const lastName = statement.columns?.at(-1);
    const names = columns.map(({ name }) => `, ${quoteName(name, grammar)}`).join('');
    return [
      ...(lastName ? [insertAt(lastName.span.end, names)] : []),
      ...all.map(({ span }) => insertAt(span.end - 1, `, ${rows[count++ % rows.length]}`)),
    ];
  });
}

/** Presto's `VALUES 1, 2` has no parentheses. */
function isBare({ cells, span }: RowSyntax): boolean {
  return cells.at(0)?.span.start === span.start;
}

function withNewColumns(setup: string, table: DraftTable, grammar?: Grammar): string {
  const script = readScript(setup, grammar);
  const alterations = [...table.columns.values()].map(
    (column) =>
      `ALTER TABLE ${quoteName(table.name, grammar)} ADD COLUMN ${definitionOf(column, grammar)}`,
  );
  return applyEdits(
    setup,
    growthInPlace(script, table, grammar) ?? statementAtEnd(script, alterations.join(';\n')),
  );
}

export function withDrafts(
  setup: string,
  tables: readonly DraftTable[],
  grammar?: Grammar,
): string {
  const grown = tables
    .filter(({ stored }) => stored)
    .reduce((text, table) => withNewColumns(text, table, grammar), setup);
  const drafted = tables
    .filter(({ stored }) => !stored)
    .map((table) => tableSql(table, grammar))
    .join('\n');
  if (drafted === '') return grown;
  const before = grown.trimEnd();
  if (before === '') return drafted;
  const isEnded =
    before.endsWith(';') && !endsInComment(before.slice(before.lastIndexOf('\n') + 1));
  return `${before}${isEnded ? '' : '\n;'}\n\n${drafted}`;
}
