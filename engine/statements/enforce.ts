/** Holds rows against all of a table's constraints. Any failure ends the setup. */
import { constraintsOf, type ConstraintOf, type TableDefinition } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import {
  checkForeignKey,
  checkKeys,
  checkNotNull,
  describeValues,
  type Locate,
} from '../catalog/violations.ts';
import type { Expression } from '../sql/syntax.ts';
import { SqlError } from '../base/error.ts';
import { bindOverRows, type RowQuery } from './evaluate.ts';
import type { Session } from './session.ts';

const SHOWN_COLUMNS = 8;

/** Kept until the table's definition changes, so that each INSERT need not bind them again. */
const boundChecks = new WeakMap<TableDefinition, { name: string; failures: RowQuery }[]>();

/** A CHECK fails only when it is FALSE. UNKNOWN passes, unlike in WHERE. */
function bindCheck(session: Session, table: Table, { condition }: ConstraintOf<'check'>): RowQuery {
  const where: Expression = {
    kind: 'is',
    operand: condition,
    test: 'false',
    negated: false,
    span: condition.span,
  };
  return bindOverRows(session, table, { where }, [], condition.span);
}

function checkConditions(session: Session, table: Table, from: number, locate: Locate): void {
  const { definition } = table;
  const checks =
    boundChecks.get(definition) ??
    constraintsOf(definition, 'check').map((check) => ({
      name: check.name,
      failures: bindCheck(session, table, check),
    }));
  boundChecks.set(definition, checks);
  for (const { name, failures } of checks) {
    const row = failures.run(from).at(0)?.[0];
    if (typeof row !== 'number') continue;
    const values = describeValues(
      table,
      [...definition.columns.keys()].slice(0, SHOWN_COLUMNS),
      row,
    );
    throw new SqlError(
      'runtime',
      `A row of "${table.name}" has ${values}, for which its CHECK "${name}" is FALSE.`,
      locate(row),
    );
  }
}

export function isEnforcedNow(session: Session, key: ConstraintOf<'foreignKey'>): boolean {
  return session.checksForeignKeys && !(key.deferred && session.rollBack);
}

/** The constraints that need only the table itself, for the rows from `from` on. */
export function enforceOwn(session: Session, table: Table, from: number, locate: Locate): void {
  if (from === table.rowCount) return;
  checkNotNull(table, from, locate);
  checkConditions(session, table, from, locate);
  checkKeys(table, locate);
}

export function enforceForeignKeys(
  session: Session,
  table: Table,
  from: number,
  locate: Locate,
): void {
  for (const key of constraintsOf(table.definition, 'foreignKey')) {
    if (isEnforcedNow(session, key)) checkForeignKey(session.catalog, table, key, from, locate);
  }
}

export function enforce(session: Session, table: Table, from: number, locate: Locate): void {
  enforceOwn(session, table, from, locate);
  enforceForeignKeys(session, table, from, locate);
}
