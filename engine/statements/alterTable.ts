/** ALTER TABLE and CREATE UNIQUE INDEX. */
import { locating, SqlError } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import { constraintsOf, type Constraint } from '../catalog/definition.ts';
import { familyOf } from '../catalog/family.ts';
import { qualifierOf, textsOf } from '../catalog/namespace.ts';
import type { Relation } from '../catalog/relation.ts';
import type { Table } from '../catalog/table.ts';
import type { AlterAction, AlterTable, ColumnAction } from '../sql/alterSyntax.ts';
import { findByName } from '../sql/names.ts';
import type { CreateIndex } from '../sql/statementSyntax.ts';
import type { Name } from '../sql/syntax.ts';
import { hasColumn, runColumnAction } from './alterColumn.ts';
import { findConstraints, notNullColumnNamed } from './constraintNames.ts';
import { addConstraint, dropConstraint, setNotNull } from './constraints.ts';
import { checkBounds, enforceOwn } from './enforce.ts';
import { joinFamily, leaveFamily } from './inheritance.ts';
import { isKnownEmpty } from './losses.ts';
import { moveRelation } from './relations.ts';
import { enableTriggers } from './routines.ts';
import type { Session } from './session.ts';
import { noteSkipped } from './skipped.ts';

function requireConstraints(table: Table, name: Name): Constraint[] {
  const found = findConstraints(table, name);
  if (found.length > 0) return found;
  const names = table.definition.constraints.map((constraint) => constraint.name);
  const message = `Table "${table.name}" has no constraint "${name.text}".`;
  throw new SqlError('bind', message + didYouMean(name.text, names), name.span);
}

export function changeConstraints(
  table: Table,
  changed: readonly Constraint[],
  changes: { name?: string; unnamed?: false; notValid?: false; primary?: boolean },
): void {
  const spans = changed.map(({ span }) => span);
  for (const member of changes.primary ? [table] : familyOf(table)) {
    member.mapConstraints((it) => (spans.includes(it.span) ? { ...it, ...changes } : it));
  }
}

/** Those of the table's partitions and heirs that the action reaches. */
function heirsReached(table: Table, action: ColumnAction, only: boolean): Table[] {
  const heirs = familyOf(table).slice(1);
  if (action.kind === 'addColumn') return heirs.filter((it) => !hasColumn(it, action.column.name));
  if (action.kind === 'dropColumn') {
    const isInherited = ({ definition }: Table): boolean =>
      definition.bound !== undefined ||
      findByName(definition.columns, action.column).some(({ inherited }) => inherited);
    return only ? [] : heirs.filter(isInherited);
  }
  const isLocal = action.kind === 'setCounter' || (only && action.kind === 'setDefault');
  return isLocal ? [] : heirs;
}

function requireOwnColumn(table: Table, action: ColumnAction): void {
  if (!['dropColumn', 'renameColumn', 'setType', 'redefineColumn'].includes(action.kind)) return;
  const name = 'constraints' in action ? action.column.name : action.column;
  const parent = table.definition.parents.find((each) => hasColumn(each, name));
  if (!parent) return;
  throw new SqlError('bind', `Column "${name.text}" comes from "${parent.name}". Change it there.`);
}

function alterColumn(session: Session, table: Table, action: ColumnAction, only: boolean): void {
  if (action.kind === 'addColumn' && action.ifNotExists) {
    if (table.definition.columns.some(({ name }) => name === action.column.name.text)) return;
  }
  if (action.kind === 'dropColumn' && action.ifExists && !hasColumn(table, action.column)) return;
  requireOwnColumn(table, action);
  for (const member of [table, ...heirsReached(table, action, only)]) {
    runColumnAction(session, member, action);
    if (action.kind === 'addColumn' && member !== table) {
      member.setColumn(member.columns.length - 1, { inherited: true });
    }
    enforceOwn(session, member, 0, () => action.span);
  }
  if (!('constraints' in action)) return;
  for (const constraint of action.constraints) addConstraint(session, table, constraint);
}

function attach(session: Session, child: Table, parent: Table, action: AlterAction): void {
  const { span } = action;
  joinFamily(child, parent, span, action.kind === 'attachPartition' ? action.bound : undefined);
  for (const member of familyOf(child)) {
    enforceOwn(session, member, 0, () => span);
    checkBounds(session, member, member, () => span);
  }
  session.hasUncheckedKeys ||= !isKnownEmpty(child);
}

function runAction(session: Session, table: Table, action: AlterAction, only: boolean): void {
  const { catalog } = session;
  switch (action.kind) {
    case 'addConstraint':
      return addConstraint(session, table, action.constraint);
    case 'dropConstraint': {
      const { name, ifExists, cascade } = action;
      const notNull = name ? notNullColumnNamed(table, name) : -1;
      if (notNull >= 0) return setNotNull(table, notNull, false);
      const find = ifExists ? findConstraints : requireConstraints;
      const primary = constraintsOf(table.definition, 'key').filter((key) => key.primary);
      for (const constraint of name ? find(table, name) : primary) {
        dropConstraint(session, table, constraint, cascade);
      }
      return;
    }
    case 'renameConstraint': {
      const changes = { name: action.to.text, unnamed: false } as const;
      return changeConstraints(table, findConstraints(table, action.name), changes);
    }
    case 'validateConstraint':
      return changeConstraints(table, findConstraints(table, action.name), { notValid: false });
    case 'adoptIndex': {
      const [index] = requireConstraints(table, action.index);
      const { primary, name = action.index } = action;
      changeConstraints(table, [index], { name: name.text, primary });
      if (!primary || index.kind !== 'key') return;
      for (const position of index.columns) setNotNull(table, position, true);
      return enforceOwn(session, table, 0, () => action.span);
    }
    case 'attachPartition':
      return attach(session, catalog.table(action.partition), table, action);
    case 'detachPartition':
      session.hasUncheckedKeys = true;
      return leaveFamily(catalog.table(action.partition), [table]);
    case 'inherit': {
      const parent = catalog.table(action.parent);
      return action.inherits
        ? attach(session, table, parent, action)
        : leaveFamily(table, [parent]);
    }
    case 'enableTriggers':
      return enableTriggers(session, table, action);
    case 'rowSecurity':
      return table.redefine({ hasRowSecurity: action.enabled });
    case 'rename':
    case 'setSchema':
      return move(session, table, action);
    default:
      return alterColumn(session, table, action, only);
  }
}

type Move = Extract<AlterAction, { kind: 'rename' | 'setSchema' }>;

function move(session: Session, relation: Relation, action: Move): void {
  const { ownName, qualifier } = relation;
  if (action.kind === 'setSchema') {
    const place = { ownName, qualifier: qualifierOf([action.schema.text]) };
    return moveRelation(session, relation, place, [action.schema]);
  }
  const { to } = action;
  const named = session.catalog.searchPath.placeFor(textsOf(to));
  moveRelation(session, relation, to.length > 1 ? named : { ...named, qualifier }, to);
}

/** Each action that fails is undone, and costs only what it has to. */
function runForgivingly(session: Session, table: Table, action: AlterAction, only: boolean): void {
  const attempt = (): SqlError | undefined => {
    const undo = familyOf(table).map((member) => member.snapshot());
    const failure = session.failureOf(() => runAction(session, table, action, only));
    if (failure) for (const restore of undo) restore();
    return failure;
  };
  const failure = attempt();
  if (!failure) return;
  const losses = noteSkipped(session, action.span, failure);
  if (action.kind === 'dropConstraint') {
    return losses.loseConstraints(table, ({ unnamed }) => unnamed);
  }
  if (action.kind === 'attachPartition') return losses.loseRows(table, 'insert');
  // A name that is missing or taken has stopped the real database too.
  if (failure.kind === 'bind' && action.kind !== 'setType') return;
  for (const member of familyOf(table)) if (member.rowCount > 0) losses.loseOwnRows(member);
  if (attempt()) losses.loseShape(table);
}

export function runAlterTable(session: Session, statement: AlterTable): void {
  const { catalog } = session;
  const { table: name, actions, only } = statement;
  if (statement.ifExists && !catalog.findExactly(name)) return;
  // Dumps turn on row-level security for tables that they leave out, such as `storage.objects`.
  const isAboutPolicies = actions.every(({ kind }) => kind === 'rowSecurity');
  if (isAboutPolicies && !catalog.lookUp(name).some(({ kind }) => kind === 'table')) return;
  const relation = catalog.find(name);
  for (const action of actions) {
    locating(action.span, () => {
      if (relation.kind === 'table') runForgivingly(session, relation, action, only);
      else if (action.kind === 'rename' || action.kind === 'setSchema') {
        move(session, relation, action);
      } else if (action.kind !== 'setDefault') catalog.table(name);
    });
    if (!catalog.holds(relation)) return;
  }
}

export function runCreateIndex(session: Session, statement: CreateIndex): void {
  const { table: name, key, ifNotExists } = statement;
  // A materialized view may have one, which tells us nothing.
  if (session.catalog.find(name).kind !== 'table') return;
  const table = session.catalog.table(name);
  if (ifNotExists && key.name && findConstraints(table, key.name, false).length > 0) return;
  addConstraint(session, table, key, true);
}
