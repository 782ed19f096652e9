/** Adding and dropping constraints. */
import { located, orSqlError, SqlError } from '../base/error.ts';
import { positionsOf, sameColumns, type Constraint } from '../catalog/definition.ts';
import { familyOf } from '../catalog/family.ts';
import type { Table } from '../catalog/table.ts';
import { skippedKindOf } from '../catalog/tableSchema.ts';
import { referrersOf } from '../catalog/violations.ts';
import { findByName } from '../sql/names.ts';
import { withColumnsRenamed } from '../sql/rewrite.ts';
import type { ConstraintSyntax } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { BOOLEAN, UNKNOWN_TYPE } from '../types/index.ts';
import { nameFor } from './constraintNames.ts';
import { enforce, skipConstraint } from './enforce.ts';
import { bindOverRows } from './evaluate.ts';
import { declareForeignKey } from './foreignKeys.ts';
import { passDown } from './inheritance.ts';
import { requireTimeless } from './restrictions.ts';
import type { Session } from './session.ts';

/** Names each column just as the table does, and not the table, so that renaming is simple. */
export function normalized({ definition }: Table, expression: Expression): Expression {
  const { span } = expression;
  return withColumnsRenamed(
    expression,
    (text) =>
      findByName(definition.columns, { text, doubleQuoted: false, span }).at(0)?.name ?? text,
  );
}

/** Throws, unless the expressions of a check or an index can be run on the table's rows. */
function vet(session: Session, table: Table, constraint: Constraint | ConstraintSyntax): void {
  if (constraint.kind !== 'check' && constraint.kind !== 'uniqueIndex') return;
  const isCheck = constraint.kind === 'check';
  const expressions = isCheck ? [constraint.condition] : constraint.expressions;
  const where = isCheck ? undefined : constraint.where;
  for (const expression of where ? [...expressions, where] : expressions) {
    requireTimeless(expression, isCheck ? 'a CHECK' : 'an index');
  }
  // The types are not known until there are rows.
  if (table.definition.columns.some((column) => column.untyped)) return;
  const { types, obstacle } = bindOverRows(session, table, { where }, expressions, constraint.span);
  if (obstacle) throw obstacle;
  if (session.dialect.conditions === 'any value') return;
  if (!isCheck || types[0].base === BOOLEAN || types[0] === UNKNOWN_TYPE) return;
  const message = `A CHECK must be boolean, but this is ${types[0].name}.`;
  throw new SqlError('bind', message, constraint.condition.span);
}

/** After a change to a column or a type, drops the checks and indexes that no longer fit. */
export function vetAgain(session: Session, table: Table): void {
  for (const constraint of table.definition.constraints) {
    const failure = orSqlError(() => vet(session, table, constraint));
    if (failure instanceof SqlError) skipConstraint(session, table, constraint, failure);
  }
}

function constraintFrom(
  session: Session,
  table: Table,
  syntax: ConstraintSyntax,
  name: string,
): Constraint {
  const { span, notValid } = syntax;
  const fields = { name, span, notValid, unnamed: !syntax.name };
  vet(session, table, syntax);
  switch (syntax.kind) {
    case 'key':
      if (syntax.primary && table.schema.keys.some((key) => key.primary)) {
        throw new SqlError('bind', `Table "${table.name}" already has a primary key.`, span);
      }
      return { ...syntax, ...fields, columns: positionsOf(table.definition, syntax.columns) };
    case 'uniqueIndex': {
      const expressions = syntax.expressions.map((each) => normalized(table, each));
      const where = syntax.where && normalized(table, syntax.where);
      return { ...syntax, ...fields, expressions, where };
    }
    case 'check':
      return { ...syntax, ...fields, condition: normalized(table, syntax.condition) };
    case 'foreignKey':
      return declareForeignKey(session, table, { kind: 'postponed', ...fields, syntax });
    case 'skipped':
      return { ...syntax, ...fields };
  }
}

/** Also checks the rows that are there. One that cannot be added is recorded as skipped. */
export function addConstraint(
  session: Session,
  table: Table,
  syntax: ConstraintSyntax,
  isIndex = false,
): void {
  const { span } = syntax;
  const name = nameFor(session, table, syntax, isIndex);
  const family = familyOf(table);
  const before = family.map(({ definition }) => definition);
  const failure = orSqlError(() => {
    const constraint = constraintFrom(session, table, syntax, name);
    table.addConstraint(constraint.kind === 'key' ? { ...constraint, isIndex } : constraint);
    passDown(constraint, table, table.definition.children);
    if (
      constraint.kind === 'key' &&
      constraint.primary &&
      session.dialect.primaryKeys === 'not null'
    ) {
      for (const position of constraint.columns) setNotNull(table, position, true);
    }
    for (const member of family) enforce(session, member, 0, () => span);
  });
  if (!(failure instanceof SqlError)) return;
  const mayBeBroken = syntax.notValid && failure.kind === 'runtime';
  if (!mayBeBroken && !session.forgives(failure)) throw located(failure, span);
  family.forEach((member, at) => member.redefine(before[at]));
  const skipped: Constraint = { kind: 'skipped', what: skippedKindOf(syntax), name, span };
  table.addConstraint(skipped);
  passDown(skipped, table, table.definition.children);
  skipConstraint(session, table, skipped, failure);
}

/** In the table's partitions and heirs too. */
export function setNotNull(table: Table, position: number, notNull: boolean): void {
  const { name } = table.definition.columns[position];
  for (const member of familyOf(table)) {
    const own = member.definition.columns.findIndex((column) => column.name === name);
    member.setColumn(own, { notNull });
  }
}

/** With `cascade`, the foreign keys that refer to a key go with it. */
export function dropConstraint(
  session: Session,
  table: Table,
  constraint: Constraint,
  cascade = false,
): void {
  const remaining = table.definition.constraints.filter((each) => each !== constraint);
  const referrers = constraint.kind === 'key' ? referrersOf(session.catalog, table) : [];
  for (const { child, key } of referrers) {
    if (remaining.some((it) => it.kind === 'key' && sameColumns(it.columns, key.references))) {
      continue;
    }
    const message = `A foreign key of "${child.name}" depends on "${constraint.name}".`;
    const error = new SqlError('bind', message);
    if (cascade) child.dropConstraint(key);
    else if (session.forgives(error) || !session.checksForeignKeys) session.hasUncheckedKeys = true;
    else throw error;
  }
  table.dropConstraint(constraint);
  for (const heir of familyOf(table).slice(1)) {
    const copy = heir.definition.constraints.find(({ span }) => span === constraint.span);
    if (copy) heir.dropConstraint(copy);
  }
}
