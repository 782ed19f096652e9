/** Turns VALUES, COPY data or a query's result into rows of a table's shape. */
import { located, orSqlError, SqlError, type Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import { counted } from '../base/wording.ts';
import { positionsOf } from '../catalog/definition.ts';
import { originOf } from '../catalog/knockOn.ts';
import type { Rows, Table } from '../catalog/table.ts';
import type { Locate } from '../catalog/violations.ts';
import type { Literal, RowList } from '../sql/statementSyntax.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { ColumnWriter } from './columnWriter.ts';
import { cellValue } from './defaults.ts';
import type { BoundQuery } from './evaluate.ts';
import { withGeneratedValues } from './generated.ts';
import { writeRows } from './knownRows.ts';
import type { Session } from './session.ts';

export interface NewRows {
  readonly rows: Rows;
  readonly locate: Locate;
}

export interface Destination {
  readonly session: Session;
  readonly table: Table;
  /** Without a list, values fill the columns from the left. */
  readonly columns: readonly Name[] | undefined;
  readonly span: Span;
}

/** Where `width` values a row go, in order. */
function targetPositions(
  { table, columns }: Destination,
  width: number,
  locate: () => Span,
): number[] {
  const positions = columns ? positionsOf(table.definition, columns) : [...table.columns.keys()];
  if (width === positions.length || (!columns && width < positions.length)) {
    return positions.slice(0, width);
  }
  const room = columns
    ? `the list has ${counted(positions.length, 'column')}`
    : `"${table.name}" has ${counted(positions.length, 'column')}`;
  throw new SqlError(
    'bind',
    `This gives ${counted(width, 'value')} for a row, but ${room}.`,
    locate(),
  );
}

/** `fill` writes the given columns, and the others get their defaults. */
function buildRows(
  { session, table, span }: Destination,
  positions: readonly number[],
  rowCount: number,
  fill: (writers: ColumnWriter[]) => void,
): Rows {
  checkLimit('tableRows', table.rowCount + rowCount, span);
  session.reserveCells(rowCount * table.columns.length);
  const writers = table.columns.map(
    (_, position) => new ColumnWriter(session, table, position, span),
  );
  fill(positions.map((position) => writers[position]));
  for (const writer of writers) while (writer.values.length < rowCount) writer.writeDefault();
  const given = { rowCount, columns: writers.map(({ values }) => values) };
  return { rowCount, columns: withGeneratedValues(session, table, given, span) };
}

function writeCell(session: Session, writer: ColumnWriter, cell: Expression): void {
  if (cell.kind === 'default') return writer.writeDefault();
  const made = orSqlError(() => cellValue(session, cell));
  if (!(made instanceof SqlError)) return writer.insert(made.type, made.value);
  if (made.kind !== 'unsupported' || !session.forgives(made)) throw made;
  writer.writeUnknown(originOf(made));
}

function writeRow(
  session: Session,
  writers: readonly ColumnWriter[],
  list: RowList,
  index: number,
  literals: readonly Literal[] | undefined,
): void {
  const cells = literals ? [] : list.row(index).cells;
  const { length } = literals ?? cells;
  if (length !== writers.length) {
    const message = `This row has ${counted(length, 'value')}, but it needs ${writers.length}.`;
    throw new SqlError('bind', message, list.row(index).span);
  }
  let at = 0;
  try {
    if (literals) for (; at < length; at++) writers[at].insertLiteral(literals[at]);
    else for (; at < length; at++) writeCell(session, writers[at], cells[at]);
  } catch (error) {
    throw located(error, list.row(index).cells[at].span);
  }
}

function storedPositions({ definition: { columns } }: Table): number[] {
  return [...columns.keys()].filter((position) => !columns[position].generated);
}

/** VALUES may leave off the last columns, and COPY may not. */
export function rowsFromList(destination: Destination, list: RowList, mayOmit: boolean): NewRows {
  const { session, table, columns } = destination;
  const { length: width } = mayOmit
    ? (list.literals(0) ?? list.row(0).cells)
    : (columns ?? storedPositions(table));
  const stored = storedPositions(table);
  // COPY and SQLite leave the generated columns out, where PostgreSQL's VALUES says DEFAULT.
  const skipsGenerated =
    !columns &&
    width === stored.length &&
    width < table.columns.length &&
    !(mayOmit && list.row(0).cells.some(({ kind }) => kind === 'default'));
  const positions = skipsGenerated
    ? stored
    : targetPositions(destination, width, () => list.row(0).span);
  const rows = buildRows(destination, positions, list.count, (writers) =>
    writeRows(writers, list, (index, literals) =>
      writeRow(session, writers, list, index, literals),
    ),
  );
  const locate: Locate = (index, position) => {
    const { cells, span } = list.row(index);
    return position !== undefined && positions.includes(position)
      ? cells[positions.indexOf(position)].span
      : span;
  };
  return { rows, locate };
}

export function rowsFromQuery(destination: Destination, query: BoundQuery, span: Span): NewRows {
  const positions = targetPositions(destination, query.columns.length, () => span);
  const results = query.run();
  const rows = buildRows(destination, positions, results.length, (writers) => {
    query.columns.forEach(({ type }, index) => {
      if (type !== UNKNOWN_TYPE) writers[index].expect(type);
      for (const result of results) writers[index].insert(type, result[index]);
    });
  });
  return { rows, locate: () => span };
}

export function rowOfDefaults(destination: Destination): NewRows {
  return { rows: buildRows(destination, [], 1, () => {}), locate: () => destination.span };
}
