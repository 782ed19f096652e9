import { SqlError, type Span } from '../base/error.ts';
import { checkLimit } from '../base/limits.ts';
import type { StoredColumn } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import { rulesOf } from '../catalog/userTypes.ts';
import type { ColumnDefinition, CounterSyntax } from '../sql/statementSyntax.ts';
import type { TypeName } from '../sql/syntax.ts';
import { INTEGER } from '../types/index.ts';
import type { SqlType } from '../types/type.ts';
import { ColumnWriter } from './columnWriter.ts';
import { resolveType } from './constants.ts';
import { normalized } from './constraints.ts';
import { createCounter } from './defaults.ts';
import { bindOverRows } from './evaluate.ts';
import { withGeneratedValues } from './generated.ts';
import { requireSelfContained } from './restrictions.ts';
import type { Session } from './session.ts';

const SERIAL: CounterSyntax = { kind: 'sequence', start: 1, step: 1 };

export function setCounter(
  session: Session,
  table: Table,
  position: number,
  syntax: CounterSyntax,
): void {
  const counter = createCounter(syntax);
  for (const value of counter.followsRows ? table.columns[position] : []) {
    counter.next = Math.max(counter.next, Number(value) + 1);
  }
  table.setColumn(position, { counter, notNull: true, identity: syntax.identity });
  const usualName = `${table.ownName}_${table.definition.columns[position].name}_seq`;
  session.catalog.sequences.set(syntax.sequence ?? usualName, counter);
}

/** Rows that the table already has get the column's default. */
export function appendColumn(
  session: Session,
  table: Table,
  column: StoredColumn,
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
  table.replaceColumn(position, writer.values);
}

export function typeFields(
  session: Session,
  type: TypeName,
): Pick<StoredColumn, 'declared' | 'domain'> {
  const declared = resolveType(session, type);
  return { declared, domain: rulesOf(session.catalog, declared) };
}

/** `inferred` is the type of the query's column that fills it, if there is one. */
export function columnFrom(
  session: Session,
  syntax: ColumnDefinition,
  inferred?: SqlType,
): StoredColumn {
  const { name, type, generated, unread, setOnUpdate, span } = syntax;
  const { untypedColumn } = session.dialect.types;
  const untyped = !type && !inferred && !untypedColumn;
  if (untyped && !generated) session.note(span, 'untyped-column');
  if (syntax.default) requireSelfContained(syntax.default, 'a DEFAULT');
  if (generated) requireSelfContained(generated, 'a generated column');
  return {
    name: name.text,
    ...(type ? typeFields(session, type) : { declared: inferred ?? untypedColumn ?? INTEGER }),
    notNull: syntax.notNull !== undefined,
    default: syntax.default,
    generated: unread?.part === 'generated' ? 'opaque' : generated,
    obstacle: unread?.error.message,
    setOnUpdate,
    untyped,
  };
}

export function defineColumn(
  session: Session,
  table: Table,
  syntax: ColumnDefinition,
  inferred?: SqlType,
): void {
  const isSerial = /^(?:small|big)?serial\d?$/.test(syntax.type?.name ?? '');
  const counter = syntax.counter ?? (isSerial ? SERIAL : undefined);
  appendColumn(session, table, columnFrom(session, syntax, inferred), syntax.name.span, counter);
}

/** Once the columns that a generated one reads are there, binds it and fills it. */
export function settleGeneration(
  session: Session,
  table: Table,
  position: number,
  span: Span,
): void {
  const { generated, untyped } = table.definition.columns[position];
  if (!generated) return;
  if (generated !== 'opaque') {
    const failure = session.failureOf(() => {
      const { types, obstacle } = bindOverRows(session, table, {}, [generated], span);
      if (untyped) table.setColumn(position, { declared: types[0], untyped: false });
      if (obstacle) throw obstacle;
      table.setColumn(position, { generated: normalized(table, generated) });
    });
    if (failure) table.setColumn(position, { generated: 'opaque', obstacle: failure.message });
  }
  const columns = withGeneratedValues(session, table, table, span);
  table.replaceRows({ rowCount: table.rowCount, columns });
}
