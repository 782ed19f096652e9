/** ALTER and DROP of types. A type never changes, so a new one takes its place in every column. */
import { SqlError, type Span } from '../base/error.ts';
import { quoted } from '../base/failures.ts';
import { lastPart, spanOfName } from '../catalog/catalog.ts';
import { textsOf } from '../catalog/namespace.ts';
import type { Table } from '../catalog/table.ts';
import { findUserType, rulesOf, type Domain, type UserType } from '../catalog/userTypes.ts';
import type { AlterType, TypeAction } from '../sql/objectSyntax.ts';
import { mapExpression } from '../sql/rewrite.ts';
import type { Drop, QualifiedName } from '../sql/statementSyntax.ts';
import type { Expression } from '../sql/syntax.ts';
import { arrayOf, eachItem } from '../types/array.ts';
import { rowType } from '../types/opaque.ts';
import { safeCast, type SqlType } from '../types/type.ts';
import { vetAgain } from './constraints.ts';
import { enforceOwn } from './enforce.ts';
import { dropColumn, mapExpressions } from './reshape.ts';
import type { Session } from './session.ts';
import { noteSkipped } from './skipped.ts';
import { defineDomain, defineEnum, requireFreeTypeName, withCheck } from './userTypes.ts';

function lookUp({ catalog }: Session, name: QualifiedName): UserType | undefined {
  return findUserType(catalog, { name: lastPart(name), qualifier: textsOf(name).slice(0, -1) });
}

function missingType(name: QualifiedName): SqlError {
  return new SqlError('bind', `The type "${lastPart(name)}" does not exist.`, spanOfName(name));
}

/** Whether a column's type is this one, or an array of it or a domain over it. */
function isBuiltOn(type: SqlType | undefined, origin: SqlType): boolean {
  if (!type) return false;
  return type === origin || isBuiltOn(type.domain?.over ?? type.element, origin);
}

function usesOf({ catalog }: Session, type: SqlType): { table: Table; positions: number[] }[] {
  return catalog.tables().flatMap((table) => {
    const { columns } = table.definition;
    const positions = [...columns.keys()].filter((at) => isBuiltOn(columns[at].declared, type));
    return positions.length > 0 ? { table, positions } : [];
  });
}

function replaceType(session: Session, former: UserType, fresh: UserType): void {
  const { catalog } = session;
  const follow = (type: SqlType): SqlType => {
    if (type === former.type) return fresh.type;
    return type.element && !type.domain ? arrayOf(follow(type.element)) : type;
  };
  const uses = usesOf(session, former.type);
  catalog.types.remove(former);
  catalog.types.add(fresh);
  for (const { table, positions } of uses) {
    for (const position of positions) {
      const column = table.definition.columns[position];
      const declared = follow(column.declared);
      if (declared === column.declared) continue;
      table.setColumn(position, { declared, domain: column.domain && rulesOf(catalog, declared) });
    }
  }
  for (const outer of catalog.types.all()) {
    const { domain } = outer;
    if (!domain || follow(domain.over) === domain.over) continue;
    const rebuilt = defineDomain(session, outer, { ...domain, over: follow(domain.over) });
    replaceType(session, outer, rebuilt);
  }
}

function changedLabels(
  labels: readonly string[],
  action: TypeAction,
  span: Span,
): readonly string[] {
  const placeOf = (label: string): number => {
    if (labels.includes(label)) return labels.indexOf(label);
    throw new SqlError('bind', `The enum has no label ${quoted(label)}.`, span);
  };
  if (action.kind === 'renameLabel') return labels.with(placeOf(action.label), action.to);
  if (action.kind !== 'addLabel') throw new SqlError('bind', 'This is for a domain.', span);
  const { label, ifNotExists, beside } = action;
  if (ifNotExists && labels.includes(label)) return labels;
  const at = beside ? placeOf(beside.label) + Number(beside.side === 'after') : labels.length;
  return labels.toSpliced(at, 0, label);
}

function changedDomain(session: Session, name: string, domain: Domain, action: TypeAction): Domain {
  switch (action.kind) {
    case 'setDefault':
      return { ...domain, default: action.value };
    case 'setNotNull':
      return { ...domain, notNull: action.notNull };
    case 'addCheck':
      return withCheck(session, name, domain, action.check);
    case 'dropCheck': {
      const checks = domain.checks.filter((check) => check.name !== action.name.text);
      if (checks.length < domain.checks.length || action.ifExists) return { ...domain, checks };
      throw new SqlError('bind', `The domain has no constraint "${action.name.text}".`);
    }
    default:
      throw new SqlError('bind', 'This is for an enum.');
  }
}

function changedType(session: Session, own: UserType, { action, span }: AlterType): UserType {
  const { type, domain, qualifier } = own;
  const place = { ownName: action.kind === 'rename' ? action.to.text : own.ownName, qualifier };
  if (action.kind === 'rename') requireFreeTypeName(session, place, action.to.span);
  const isRenamed = action.kind === 'rename';
  if (domain) {
    const changed = isRenamed ? domain : changedDomain(session, own.ownName, domain, action);
    return defineDomain(session, place, changed);
  }
  if (!type.labels) return { ...place, type: rowType(place.ownName) };
  return defineEnum(
    place,
    isRenamed ? type.labels : changedLabels(type.labels, action, span),
    span,
  );
}

/** Expressions and rows go on meaning the same type, and the same label. */
function followRenaming(table: Table, positions: number[], name: string, action: TypeAction): void {
  const relabel = (part: Expression): Expression =>
    action.kind === 'renameLabel' && part.kind === 'string' && part.value === action.label
      ? { ...part, value: action.to }
      : part;
  const names = positions.map((position) => table.definition.columns[position].name);
  const isOfType = (part: Expression): boolean =>
    part.kind === 'name' && names.includes(part.parts[0].text);
  const follow = (part: Expression): Expression => {
    if (part.kind === 'cast' && part.type.name === name) {
      const type = action.kind === 'rename' ? { ...part.type, name: action.to.text } : part.type;
      return { ...part, type, operand: relabel(part.operand) };
    }
    if (part.kind === 'comparison' && isOfType(part.left)) {
      return { ...part, right: relabel(part.right) };
    }
    if (part.kind !== 'inList' || !isOfType(part.operand)) return part;
    return { ...part, items: part.items.map(relabel) };
  };
  mapExpressions(table, (expression) => mapExpression(expression, follow));
  for (const position of positions) {
    const { default: value, declared } = table.definition.columns[position];
    table.setColumn(position, { default: value && relabel(mapExpression(value, follow)) });
    if (action.kind !== 'renameLabel') continue;
    const ofLabel = safeCast((label: string) => (label === action.label ? action.to : label));
    const { run } = declared.element ? eachItem(ofLabel) : ofLabel;
    const values = table.columns[position].map((old) => (old === null ? null : run(old)));
    table.replaceColumn(position, values);
  }
}

export function runAlterType(session: Session, statement: AlterType): void {
  const { name, action, span } = statement;
  const own = lookUp(session, name);
  if (!own) throw missingType(name);
  const fresh = changedType(session, own, statement);
  const uses = usesOf(session, own.type);
  replaceType(session, own, fresh);
  session.knownDefaults.clear();
  for (const { table, positions } of uses) {
    followRenaming(table, positions, own.ownName, action);
    vetAgain(session, table);
    const failure = session.failureOf(() => enforceOwn(session, table, 0, () => span));
    if (failure) noteSkipped(session, span, failure).loseOwnRows(table);
  }
}

/** Under CASCADE, its columns go with it. */
export function dropTypes(session: Session, { names, ifExists, cascade }: Drop): void {
  for (const name of names) {
    const own = lookUp(session, name);
    if (!own && !ifExists) throw missingType(name);
    if (!own) continue;
    for (const { table, positions } of usesOf(session, own.type)) {
      if (!cascade) {
        const message = `Table "${table.name}" has a column of type "${own.ownName}". Drop it first, or add CASCADE.`;
        throw new SqlError('bind', message, spanOfName(name));
      }
      for (const position of positions.toReversed()) dropColumn(session, table, position, true);
    }
    session.catalog.types.remove(own);
  }
}
