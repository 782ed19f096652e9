/** ALTER TABLE and CREATE UNIQUE INDEX. */
import { positionOf } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import { checkNotNull } from '../catalog/violations.ts';
import { findByName } from '../sql/names.ts';
import type { AlterAction, AlterTable, CreateIndex } from '../sql/statementSyntax.ts';
import { SqlError } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import { defineColumn, setCounter } from './columns.ts';
import { addConstraint, dropConstraint } from './constraints.ts';
import { requireSelfContained } from './restrictions.ts';
import type { Session } from './session.ts';

function dropNamed(
  session: Session,
  table: Table,
  { name, ifExists }: Extract<AlterAction, { kind: 'dropConstraint' }>,
): void {
  const { constraints } = table.definition;
  const found = findByName(constraints, name).at(0);
  if (found) return dropConstraint(session, table, found);
  if (ifExists) return;
  const hint = didYouMean(
    name.text,
    constraints.map((constraint) => constraint.name),
  );
  throw new SqlError(
    'bind',
    `Table "${table.name}" has no constraint "${name.text}".${hint}`,
    name.span,
  );
}

function setNotNull(
  table: Table,
  { column, notNull, span }: Extract<AlterAction, { kind: 'setNotNull' }>,
): void {
  const position = positionOf(table.definition, column);
  if (!notNull && table.schema.keys.some((key) => key.primary && key.columns.includes(position))) {
    throw new SqlError(
      'bind',
      `Column "${column.text}" is in the primary key, so it stays NOT NULL.`,
      span,
    );
  }
  table.setColumn(position, { notNull });
}

function runAction(session: Session, table: Table, action: AlterAction): void {
  switch (action.kind) {
    case 'addConstraint':
      return addConstraint(session, table, action.constraint);
    case 'dropConstraint':
      return dropNamed(session, table, action);
    case 'addColumn':
      if (
        action.ifNotExists &&
        table.schema.columns.some(({ name }) => name === action.column.name.text)
      ) {
        return;
      }
      defineColumn(session, table, action.column);
      for (const constraint of action.constraints) addConstraint(session, table, constraint);
      return;
    case 'setDefault':
      if (action.value) requireSelfContained(action.value, 'a DEFAULT');
      return table.setColumn(positionOf(table.definition, action.column), {
        default: action.value,
        counter: undefined,
      });
    case 'setNotNull':
      return setNotNull(table, action);
    case 'setCounter':
      return setCounter(
        session,
        table,
        positionOf(table.definition, action.column),
        action.counter,
      );
  }
}

export function runAlterTable(session: Session, statement: AlterTable): void {
  if (statement.ifExists && !session.catalog.findExactly(statement.table)) return;
  const table = session.catalog.table(statement.table);
  for (const action of statement.actions) {
    runAction(session, table, action);
    checkNotNull(table, 0, () => action.span);
  }
}

export function runCreateIndex(
  session: Session,
  { table: name, key, ifNotExists }: CreateIndex,
): void {
  const table = session.catalog.table(name);
  if (ifNotExists && key.name && findByName(table.definition.constraints, key.name).length > 0) {
    return;
  }
  addConstraint(session, table, key);
}
