/** Adding and dropping constraints. */
import { located, SqlError } from '../base/error.ts';
import { spanOfName } from '../catalog/catalog.ts';
import {
  constraintsOf,
  positionsOf,
  sameColumns,
  type Constraint,
  type ConstraintOf,
  type ForeignKeySyntax,
} from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import { checkForeignKey, referrersOf } from '../catalog/violations.ts';
import type { ConstraintSyntax } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { BOOLEAN, UNKNOWN_TYPE } from '../types/index.ts';
import { enforce } from './enforce.ts';
import { bindOverRows } from './evaluate.ts';
import { requireSelfContained } from './restrictions.ts';
import type { Session } from './session.ts';

/** The name that PostgreSQL would choose, so that DROP CONSTRAINT can find it. */
function nameFor(table: Table, syntax: ConstraintSyntax): string {
  if (syntax.name) return syntax.name.text;
  if (syntax.kind === 'check') return `${table.name}_check`;
  if (syntax.kind === 'key' && syntax.primary) return `${table.name}_pkey`;
  const columns = syntax.columns.map((column) => column.text).join('_');
  return `${table.name}_${columns}_${syntax.kind === 'key' ? 'key' : 'fkey'}`;
}

function addKey(table: Table, syntax: Extract<ConstraintSyntax, { kind: 'key' }>): void {
  const { primary, nullsDistinct, span } = syntax;
  if (primary && table.schema.keys.some((key) => key.primary)) {
    throw new SqlError('bind', `Table "${table.name}" already has a primary key.`, span);
  }
  const columns = positionsOf(table.definition, syntax.columns);
  if (primary) for (const position of columns) table.setColumn(position, { notNull: true });
  table.addConstraint({
    kind: 'key',
    name: nameFor(table, syntax),
    columns,
    primary,
    nullsDistinct,
    span,
  });
}

function checkCondition(session: Session, table: Table, condition: Expression): void {
  requireSelfContained(condition, 'a CHECK');
  // The types are not known until there are rows.
  if (table.definition.columns.some((column) => column.untyped)) return;
  const [type] = bindOverRows(session, table, {}, [condition], condition.span).types;
  if (type === BOOLEAN || type === UNKNOWN_TYPE) return;
  throw new SqlError('bind', `A CHECK must be boolean, but this is ${type.name}.`, condition.span);
}

function resolveForeignKey(
  session: Session,
  table: Table,
  syntax: ForeignKeySyntax,
): ConstraintOf<'foreignKey'> {
  const parent = session.catalog.table(syntax.table);
  const fail = (message: string): never => {
    throw new SqlError('bind', message, spanOfName(syntax.table));
  };
  const { keys } = parent.schema;
  const columns = positionsOf(table.definition, syntax.columns);
  const references =
    syntax.references.length > 0
      ? positionsOf(parent.definition, syntax.references)
      : (keys.find((key) => key.primary)?.columns ??
        fail(`Table "${parent.name}" has no primary key to refer to.`));
  if (references.length !== columns.length) {
    fail('A foreign key must have as many columns as it refers to.');
  }
  if (!keys.some((key) => sameColumns(key.columns, references))) {
    fail(
      `A foreign key must refer to a primary key or unique key, and these columns of "${parent.name}" are neither.`,
    );
  }
  const { matchFull, deferred, onDelete, onUpdate, span } = syntax;
  return {
    kind: 'foreignKey',
    name: nameFor(table, syntax),
    columns,
    table: parent.name,
    references,
    matchFull,
    deferred,
    onDelete,
    onUpdate,
    span,
  };
}

/** Also checks the rows that the table already has. */
export function addConstraint(session: Session, table: Table, syntax: ConstraintSyntax): void {
  const { span } = syntax;
  const name = nameFor(table, syntax);
  if (syntax.kind === 'key') addKey(table, syntax);
  else if (syntax.kind === 'check') {
    checkCondition(session, table, syntax.condition);
    table.addConstraint({ kind: 'check', name, condition: syntax.condition, span });
  } else if (session.checksForeignKeys) {
    table.addConstraint(resolveForeignKey(session, table, syntax));
  } else table.addConstraint({ kind: 'postponed', name, syntax, span });
  try {
    enforce(session, table, 0, () => span);
  } catch (error) {
    throw located(error, span);
  }
}

export function dropConstraint(session: Session, table: Table, constraint: Constraint): void {
  table.dropConstraint(constraint);
  for (const { child, key } of referrersOf(session.catalog, table)) {
    if (table.schema.keys.some(({ columns }) => sameColumns(columns, key.references))) continue;
    throw new SqlError('bind', `A foreign key of "${child.name}" depends on "${constraint.name}".`);
  }
}

/**
 * Checks the foreign keys that went unchecked while checks were off. The planner trusts every key,
 * so one that the rows break is dropped.
 */
export function settleForeignKeys(session: Session): void {
  for (const table of session.catalog.tables()) {
    for (const constraint of table.definition.constraints) {
      if (constraint.kind !== 'postponed' && constraint.kind !== 'foreignKey') continue;
      table.dropConstraint(constraint);
      try {
        const key =
          constraint.kind === 'postponed'
            ? resolveForeignKey(session, table, constraint.syntax)
            : constraint;
        checkForeignKey(session.catalog, table, key, 0, () => key.span);
        table.addConstraint(key);
      } catch (error) {
        if (!(error instanceof SqlError)) throw error;
        session.note(
          'skipped',
          `Skipped the foreign key "${constraint.name}", which stopped holding while checks were off. ${error.message}`,
          constraint.span,
        );
      }
    }
  }
}

export function checkDeferredKeys(session: Session): void {
  for (const table of session.catalog.tables()) {
    for (const key of constraintsOf(table.definition, 'foreignKey')) {
      if (key.deferred) checkForeignKey(session.catalog, table, key, 0, () => key.span);
    }
  }
}
