/** Holds rows against all of a table's constraints. */
import { orSqlError, SqlError } from '../base/error.ts';
import { noteAt } from '../base/notes.ts';
import { boundsOver } from '../catalog/bounds.ts';
import {
  constraintsOf,
  type Constraint,
  type ConstraintOf,
  type TableDefinition,
} from '../catalog/definition.ts';
import type { TableData } from '../catalog/schema.ts';
import type { Table } from '../catalog/table.ts';
import { asSkipped, domainChecksOf } from '../catalog/tableSchema.ts';
import {
  checkForeignKey,
  checkKeys,
  checkNotNull,
  describeValues,
  type Locate,
} from '../catalog/violations.ts';
import type { Expression } from '../sql/syntax.ts';
import type { Value } from '../types/type.ts';
import { bindOverRows, type RowQuery } from './evaluate.ts';
import type { Session } from './session.ts';
import { checkUniqueIndex } from './uniqueIndexes.ts';

const SHOWN_COLUMNS = 8;

interface BoundCheck {
  readonly name: string;
  readonly failures: RowQuery;
  /** Missing for a domain's. */
  readonly constraint?: Constraint;
}

/** Kept until the table's definition changes, so that each INSERT need not bind them again. */
const boundChecks = new WeakMap<TableDefinition, BoundCheck[]>();

/** From now on it is neither enforced nor told to the planner. */
export function skipConstraint(
  session: Session,
  table: Table,
  constraint: Constraint,
  cause: SqlError,
): void {
  const skipped = asSkipped(constraint);
  const { what, name, span } = skipped;
  table.mapConstraints((it) => (it === constraint ? skipped : it));
  const note = noteAt(span, 'skipped-constraint', what, name, table.name, cause.message);
  session.addNote({ ...note, topic: what });
}

/** A CHECK fails only when it is FALSE. UNKNOWN passes, unlike in WHERE. */
export function bindCheck(session: Session, table: Table, condition: Expression): RowQuery {
  const { span } = condition;
  const where: Expression = { kind: 'is', operand: condition, test: 'false', negated: false, span };
  return bindOverRows(session, table, { where }, [], span);
}

function checksOf(session: Session, table: Table): BoundCheck[] {
  const { definition } = table;
  const checks = boundChecks.get(definition) ?? [
    ...constraintsOf(definition, 'check').map((constraint) => ({
      name: constraint.name,
      failures: bindCheck(session, table, constraint.condition),
      constraint,
    })),
    ...domainChecksOf(definition).flatMap(({ name, condition }) =>
      condition ? { name, failures: bindCheck(session, table, condition) } : [],
    ),
  ];
  boundChecks.set(definition, checks);
  return checks;
}

function refuseRow(
  table: Table,
  rows: TableData,
  row: Value | undefined,
  locate: Locate,
  why: string,
): void {
  if (typeof row !== 'number') return;
  const shown = [...table.columns.keys()].slice(0, SHOWN_COLUMNS);
  const message = `A row of "${table.name}" has ${describeValues(table, shown, row, rows)}, ${why}.`;
  throw new SqlError('runtime', message, locate(row));
}

/** A constraint that needs a value which we cannot work out is skipped. */
function unlessUnknown(
  session: Session,
  table: Table,
  constraint: Constraint | undefined,
  check: () => void,
): void {
  const failure = orSqlError(check);
  if (!(failure instanceof SqlError)) return;
  if (failure.kind !== 'unsupported' || !constraint) throw failure;
  skipConstraint(session, table, constraint, failure);
}

export function checkBounds(session: Session, table: Table, rows: TableData, locate: Locate): void {
  for (const bound of rows.rowCount > 0 ? boundsOver(table) : []) {
    const row = bindCheck(session, table, bound).run(0, rows).at(0)?.[0];
    refuseRow(table, rows, row, locate, 'which is outside the bounds of this partition');
  }
}

export function isEnforcedNow(session: Session, key: ConstraintOf<'foreignKey'>): boolean {
  return session.checksForeignKeys && !(key.deferred && session.savepoints.length > 0);
}

/**
 * The constraints that need only the table itself, for the rows from `from` on. Those that look at
 * one row at a time see only `rows`.
 */
export function enforceOwn(
  session: Session,
  table: Table,
  from: number,
  locate: Locate,
  rows: TableData = table,
): void {
  if (from === table.rowCount) return;
  checkNotNull(table, rows, from, locate);
  for (const { name, failures, constraint } of checksOf(session, table)) {
    unlessUnknown(session, table, constraint, () => {
      const row = failures.run(from, rows).at(0)?.[0];
      refuseRow(table, rows, row, locate, `for which its CHECK "${name}" is FALSE`);
    });
  }
  checkKeys(table, locate);
  for (const index of constraintsOf(table.definition, 'uniqueIndex')) {
    unlessUnknown(session, table, index, () =>
      checkUniqueIndex(session, table, index, from, locate),
    );
  }
}

export function enforcedForeignKeys(session: Session, table: Table): ConstraintOf<'foreignKey'>[] {
  if (table.definition.keysAreOff) return [];
  return constraintsOf(table.definition, 'foreignKey').filter((key) => isEnforcedNow(session, key));
}

export function enforce(session: Session, table: Table, from: number, locate: Locate): void {
  enforceOwn(session, table, from, locate);
  for (const key of enforcedForeignKeys(session, table)) {
    checkForeignKey(session.catalog, table, key, from, locate);
  }
}
