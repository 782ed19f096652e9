import { SqlError, type Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import type { Column } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import type { ColumnDefinition, CounterSyntax } from '../sql/statementSyntax.ts';
import { INTEGER } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { ColumnWriter } from './columnWriter.ts';
import { resolveType } from './constants.ts';
import { createCounter } from './defaults.ts';
import { requireSelfContained } from './restrictions.ts';
import type { Session } from './session.ts';

const UNTYPED =
  'A column without a type takes the type of its values, and is an integer while it has none.';

const SERIAL: CounterSyntax = { kind: 'sequence', start: 1, step: 1 };

export function setCounter(
  session: Session,
  table: Table,
  position: number,
  syntax: CounterSyntax,
): void {
  const counter = createCounter(syntax);
  table.setColumn(position, { counter, notNull: true });
  const usualName = `${table.name}_${table.definition.columns[position].name}_seq`;
  session.catalog.sequences.set(syntax.sequence ?? usualName, counter);
}

/** Rows that the table already has get the column's default. */
export function appendColumn(
  session: Session,
  table: Table,
  column: Column,
  span: Span,
  counter?: CounterSyntax,
): void {
  const position = table.columns.length;
  checkLimit('columns', position + 1, span);
  if (table.definition.columns.some(({ name }) => name === column.name)) {
    throw new SqlError(
      'bind',
      `Table "${table.name}" cannot have two columns named "${column.name}".`,
      span,
    );
  }
  table.addColumn(column, []);
  if (counter) setCounter(session, table, position, counter);
  if (table.rowCount === 0) return;
  session.reserveCells(table.rowCount);
  const writer = new ColumnWriter(session, table, position, span);
  while (writer.values.length < table.rowCount) writer.writeDefault();
  table.replaceRows({
    rowCount: table.rowCount,
    columns: table.columns.with(position, writer.values),
  });
}

/** `inferred` is the type of the query's column that fills it, if there is one. */
export function defineColumn(
  session: Session,
  table: Table,
  definition: ColumnDefinition,
  inferred?: SqlType,
): void {
  const { name, type, span } = definition;
  const declared = type ? resolveType(session, type) : inferred;
  if (!declared) session.note('reading', UNTYPED, span);
  if (definition.default) requireSelfContained(definition.default, 'a DEFAULT');
  const column: Column = {
    name: name.text,
    declared: declared ?? INTEGER,
    notNull: definition.notNull !== undefined,
    default: definition.default,
    untyped: !declared,
  };
  const isSerial = /^(?:small|big)?serial\d?$/.test(type?.name ?? '');
  appendColumn(
    session,
    table,
    column,
    name.span,
    definition.counter ?? (isSerial ? SERIAL : undefined),
  );
}
