/** Finding a foreign key's parent, which may come later in the script, and checking it at the end. */
import { orSqlError, SqlError, unlessFailing } from '../base/error.ts';
import { addTo } from '../base/groups.ts';
import { lastPart, spanOfName } from '../catalog/catalog.ts';
import {
  constraintsOf,
  positionsOf,
  sameColumns,
  type Constraint,
  type ConstraintOf,
} from '../catalog/definition.ts';
import { qualifierOf, textsOf } from '../catalog/namespace.ts';
import type { Table } from '../catalog/table.ts';
import { checkForeignKey, parentOf } from '../catalog/violations.ts';
import type { QualifiedName } from '../sql/statementSyntax.ts';
import { skipConstraint } from './enforce.ts';
import type { Session } from './session.ts';

type Postponed = ConstraintOf<'postponed'>;

/** As `auth.users` is in a Supabase project's migrations, even if they make `users` of their own. */
function isElsewhere({ catalog }: Session, name: QualifiedName): boolean {
  const schema = qualifierOf(textsOf(name).slice(0, -1)).at(-1);
  if (schema === undefined || catalog.searchPath.databases.has(schema)) return false;
  return !catalog.findExactly(name) && catalog.inSchema(schema).length === 0;
}

function requireKey(parent: Table, references: readonly number[], key: Constraint): void {
  if (parent.schema.keys.some(({ columns }) => sameColumns(columns, references))) return;
  throw new SqlError(
    'bind',
    `A foreign key must refer to a primary key or unique key, and these columns of "${parent.name}" are neither.`,
    key.kind === 'postponed' ? spanOfName(key.syntax.table) : key.span,
  );
}

function resolveForeignKey(
  session: Session,
  table: Table,
  postponed: Postponed,
): ConstraintOf<'foreignKey'> {
  const { syntax, ...fields } = postponed;
  const fail = (message: string, kind: SqlError['kind'] = 'bind'): never => {
    throw new SqlError(kind, message, spanOfName(syntax.table));
  };
  const columns = positionsOf(table.definition, syntax.columns);
  if (isElsewhere(session, syntax.table)) {
    fail(
      `The setup has nothing of the schema of "${textsOf(syntax.table).join('.')}".`,
      'unsupported',
    );
  }
  const parent = session.catalog.table(syntax.table);
  const references =
    syntax.references.length > 0
      ? positionsOf(parent.definition, syntax.references)
      : (constraintsOf(parent.definition, 'key').find((key) => key.primary)?.columns ??
        fail(`Table "${parent.name}" has no primary key to refer to.`));
  if (references.length !== columns.length) {
    fail('A foreign key must have as many columns as it refers to.');
  }
  requireKey(parent, references, postponed);
  const { matchFull, deferred, onDelete, onUpdate } = syntax;
  const rules = { matchFull, deferred, onDelete, onUpdate };
  return { ...fields, kind: 'foreignKey', columns, table: parent.name, references, ...rules };
}

/** Resolved at once where it can be, since a later rename would hide its parent. */
export function declareForeignKey(
  session: Session,
  table: Table,
  postponed: Postponed,
): Constraint {
  const { table: parent, columns } = postponed.syntax;
  positionsOf(table.definition, columns);
  const key = orSqlError(() => resolveForeignKey(session, table, postponed));
  if (!(key instanceof SqlError)) return key;
  if (session.checksForeignKeys && session.catalog.lookUp(parent).length > 0) throw key;
  addTo(session.awaiting, lastPart(parent).toLowerCase(), table);
  session.hasUncheckedKeys = true;
  return postponed;
}

/** Resolves the foreign keys that were declared before this table was. */
export function resolveKeysTo(session: Session, parent: Table): void {
  for (const child of session.awaiting.get(parent.ownName.toLowerCase()) ?? []) {
    child.mapConstraints((key) =>
      key.kind === 'postponed' && session.catalog.lookUp(key.syntax.table).includes(parent)
        ? (unlessFailing(() => resolveForeignKey(session, child, key)) ?? key)
        : key,
    );
  }
}

/** The planner trusts every foreign key, so one that went unchecked and does not hold is dropped. */
export function settleForeignKeys(session: Session): void {
  const { catalog, checksWereOff } = session;
  for (const table of catalog.tables()) {
    for (const constraint of table.definition.constraints) {
      if (constraint.kind !== 'postponed' && constraint.kind !== 'foreignKey') continue;
      const failure = orSqlError(() => {
        const key =
          constraint.kind === 'postponed'
            ? resolveForeignKey(session, table, constraint)
            : constraint;
        requireKey(parentOf(catalog, key), key.references, key);
        checkForeignKey(catalog, table, key, 0, () => key.span);
        table.mapConstraints((each) => (each === constraint ? key : each));
      });
      if (!(failure instanceof SqlError)) continue;
      const isSlip = constraint.kind === 'postponed' || failure.kind === 'runtime';
      if (isSlip && !checksWereOff && !session.forgives(failure)) throw failure;
      skipConstraint(session, table, constraint, failure);
    }
  }
}

export function checkDeferredKeys(session: Session): void {
  for (const table of session.catalog.tables()) {
    for (const key of constraintsOf(table.definition, 'foreignKey')) {
      if (!key.deferred) continue;
      const failure = session.failureOf(() =>
        checkForeignKey(session.catalog, table, key, 0, () => key.span),
      );
      if (failure) skipConstraint(session, table, key, failure);
    }
  }
}
