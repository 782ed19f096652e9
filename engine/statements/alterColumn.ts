/** The actions of ALTER TABLE that are about one column, on one table. */
import { SqlError, type Span } from '../base/error.ts';
import { positionOf, type StoredColumn } from '../catalog/definition.ts';
import { isInPrimaryKey } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import { checkNoNull } from '../catalog/violations.ts';
import type { ColumnAction, ColumnPlace } from '../sql/alterSyntax.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { findCast } from '../types/casts.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import { ColumnWriter } from './columnWriter.ts';
import { columnFrom, defineColumn, setCounter, settleGeneration, typeFields } from './columns.ts';
import { vetAgain } from './constraints.ts';
import { bindOverRows } from './evaluate.ts';
import { dropColumn, rearrange, renameColumn } from './reshape.ts';
import { requireSelfContained } from './restrictions.ts';
import type { Session } from './session.ts';
import { refitViews } from './viewReferences.ts';

type ActionOf<Kind extends ColumnAction['kind']> = Extract<ColumnAction, { kind: Kind }>;

export function hasColumn({ definition }: Table, name: Name): boolean {
  return findByName(definition.columns, name).length > 0;
}

function place(session: Session, table: Table, position: number, where?: ColumnPlace): void {
  const { name } = table.definition.columns[position];
  if (where) {
    const others = [...table.columns.keys()].toSpliced(position, 1);
    const at = where === 'first' ? 0 : others.indexOf(positionOf(table.definition, where)) + 1;
    rearrange(session, table, others.toSpliced(at, 0, position));
  }
  refitViews(session, table, name);
}

/** Works out the column's values anew, as `using` says or by a cast. */
function retype(
  session: Session,
  table: Table,
  position: number,
  changes: Partial<StoredColumn>,
  span: Span,
  using?: Expression,
): void {
  const { name: text } = table.definition.columns[position];
  const value = using ?? { kind: 'name', parts: [{ text, doubleQuoted: false, span }], span };
  const query = table.rowCount > 0 ? bindOverRows(session, table, {}, [value], span) : undefined;
  const results = query?.run() ?? [];
  table.setColumn(position, { ...changes, untyped: false });
  const writer = new ColumnWriter(session, table, position, span);
  let type = query?.types[0] ?? UNKNOWN_TYPE;
  const { format } = type;
  // MySQL converts whatever it can, by way of text.
  const viaText =
    !using && !findCast(type, table.definition.columns[position].declared, 'assignment');
  if (viaText) type = UNKNOWN_TYPE;
  for (const [, old] of results) writer.write(type, viaText && old !== null ? format(old) : old);
  table.replaceColumn(position, writer.values);
  vetAgain(session, table);
  // Both ends of a foreign key may be changed, one after the other.
  session.hasUncheckedKeys = true;
}

function redefineColumn(session: Session, table: Table, action: ActionOf<'redefineColumn'>): void {
  const { column: syntax, span } = action;
  const position = positionOf(table.definition, action.name);
  const { name, ...column } = columnFrom(session, syntax);
  const notNull = column.notNull || isInPrimaryKey(table.schema, position);
  retype(session, table, position, { ...column, notNull, counter: undefined }, span);
  if (syntax.counter) setCounter(session, table, position, syntax.counter);
  if (action.name !== syntax.name) renameColumn(session, table, position, name);
  settleGeneration(session, table, position, span);
  if (action.place) place(session, table, position, action.place);
}

export function runColumnAction(session: Session, table: Table, action: ColumnAction): void {
  const { span } = action;
  if (action.kind === 'redefineColumn') return redefineColumn(session, table, action);
  if (action.kind === 'addColumn') {
    defineColumn(session, table, action.column);
    const position = table.columns.length - 1;
    settleGeneration(session, table, position, span);
    return place(session, table, position, action.place);
  }
  const position = positionOf(table.definition, action.column);
  switch (action.kind) {
    case 'dropColumn':
      return dropColumn(session, table, position, action.cascade);
    case 'renameColumn':
      return renameColumn(session, table, position, action.to.text);
    case 'setType':
      return retype(session, table, position, typeFields(session, action.type), span, action.using);
    case 'setDefault':
      if (action.default) requireSelfContained(action.default, 'a DEFAULT');
      return table.setColumn(position, {
        default: action.default,
        obstacle: action.unread?.error.message,
        counter: undefined,
      });
    case 'setNotNull':
      if (!action.notNull && isInPrimaryKey(table.schema, position)) {
        const message = `Column "${action.column.text}" is in the primary key, so it stays NOT NULL.`;
        throw new SqlError('bind', message, span);
      }
      if (action.notNull && !table.definition.columns[position].unknown) {
        checkNoNull(action.column.text, table.columns[position]);
      }
      return table.setColumn(position, { notNull: action.notNull });
    case 'setCounter':
      return action.counter
        ? setCounter(session, table, position, action.counter)
        : table.setColumn(position, { counter: undefined, identity: undefined });
    case 'dropExpression':
      return table.setColumn(position, { generated: undefined, obstacle: undefined });
  }
}
