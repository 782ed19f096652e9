/** The names that a database gives to constraints, so that a later statement can find them. */
import { firmName } from '../bind/columnNames.ts';
import { LONGEST_NAME } from '../catalog/constraintIndex.ts';
import type { Constraint } from '../catalog/definition.ts';
import { isSamePlace } from '../catalog/namespace.ts';
import type { Table } from '../catalog/table.ts';
import { columnsMentioned } from '../sql/rewrite.ts';
import { findByName } from '../sql/names.ts';
import type { ConstraintSyntax, PlainIndex } from '../sql/statementSyntax.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { utf8Length } from '../types/text.ts';
import type { Session } from './session.ts';

type Label = 'pkey' | 'key' | 'idx' | 'excl' | 'check' | 'fkey';

/** A repeated word is numbered, as in `t_coalesce_coalesce1_idx`. */
function indexWords(parts: readonly Expression[], included: readonly Name[] = []): string[] {
  const words = [
    ...parts.map((part) => firmName(part) ?? (part.kind === 'case' ? 'case' : 'expr')),
    ...included.map(({ text }) => text),
  ];
  return words.map(
    (word, i) => `${word}${words.slice(0, i).filter((each) => each === word).length || ''}`,
  );
}

function wordsFor(syntax: ConstraintSyntax, isIndex: boolean): [columns: string[], label: Label] {
  switch (syntax.kind) {
    case 'check': {
      const columns = [...columnsMentioned(syntax.condition)];
      return [columns.length === 1 ? columns : [], 'check'];
    }
    case 'key':
      if (syntax.primary) return [[], 'pkey'];
      return [
        indexWords([], [...syntax.columns, ...(syntax.included ?? [])]),
        isIndex ? 'idx' : 'key',
      ];
    case 'uniqueIndex':
      return [indexWords(syntax.expressions, syntax.included), 'idx'];
    case 'foreignKey':
      return [syntax.columns.map(({ text }) => text), 'fkey'];
    case 'skipped':
      return [[], syntax.what === 'check' ? 'check' : 'excl'];
  }
}

/** PostgreSQL shortens the longer of the two parts until the name fits, and keeps whole characters. */
function fitted(table: string, columns: string, label: string): string {
  const room = LONGEST_NAME - label.length - (columns ? 2 : 1);
  const forColumns = Math.min(
    utf8Length(columns),
    Math.max(room - utf8Length(table), Math.floor(room / 2)),
  );
  const clipped = (text: string, bytes: number): string =>
    text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
  return [clipped(table, room - forColumns), clipped(columns, forColumns), label]
    .filter(Boolean)
    .join('_');
}

/** A name must be free in the table's schema: an index's among relations, and a constraint's among constraints. */
function isTaken(
  { catalog, plainIndexes }: Session,
  table: Table,
  name: string,
  label: Label,
): boolean {
  const isBeside = (other: Table): boolean =>
    other === table || (catalog.holds(other) && isSamePlace(other.qualifier, table.qualifier));
  const hasIt = ({ definition }: Table): boolean =>
    definition.constraints.some((each) => each.name === name);
  if ([table, ...catalog.constraintIndex.mayHave(name)].filter(isBeside).some(hasIt)) return true;
  if (label === 'check' || label === 'fkey') return false;
  const indexed = plainIndexes.get(name);
  if (indexed && isBeside(indexed)) return true;
  return catalog.findAt({ ownName: name, qualifier: table.qualifier }) !== undefined;
}

function freeName(
  session: Session,
  table: Table,
  columns: readonly string[],
  label: Label,
): string {
  for (let repeat = 0; ; repeat++) {
    const name = fitted(table.ownName, columns.join('_'), `${label}${repeat || ''}`);
    if (!isTaken(session, table, name, label)) return name;
  }
}

/** The name that was written, or else the one that PostgreSQL would choose. */
export function nameFor(
  session: Session,
  table: Table,
  syntax: ConstraintSyntax,
  isIndex: boolean,
): string {
  return syntax.name?.text ?? freeName(session, table, ...wordsFor(syntax, isIndex));
}

/** LIKE keeps the names of checks, and names keys afresh. */
export function nameOfCopy(session: Session, table: Table, constraint: Constraint): string {
  if (constraint.kind === 'uniqueIndex') {
    return nameFor(session, table, { ...constraint, name: undefined }, true);
  }
  if (constraint.kind !== 'key') return constraint.name;
  if (constraint.primary) return freeName(session, table, [], 'pkey');
  const columns = constraint.columns.map((position) => table.definition.columns[position].name);
  return freeName(session, table, columns, constraint.isIndex ? 'idx' : 'key');
}

export function reserveIndexName(session: Session, { table: parts, key }: PlainIndex): void {
  const [table] = session.catalog.lookUp(parts);
  if (table?.kind === 'table') session.plainIndexes.set(nameFor(session, table, key, true), table);
}

/** MySQL names a key for its first column, and numbers foreign keys and checks. */
function findAsInMysql({ definition, ownName }: Table, name: string): Constraint | undefined {
  const unnamed = definition.constraints.filter((constraint) => constraint.unnamed);
  const [, table, label, number] = /^(.*)_(ibfk|chk)_(\d+)$/.exec(name) ?? [];
  if (table === ownName) {
    const kinds = label === 'chk' ? ['check'] : ['foreignKey', 'postponed'];
    return unnamed.filter(({ kind }) => kinds.includes(kind))[Number(number) - 1];
  }
  return unnamed.find(
    (key) => key.kind === 'key' && !key.primary && definition.columns[key.columns[0]].name === name,
  );
}

/** MySQL's names count only where the statement has named the table too. */
export function findConstraints(table: Table, name: Name, tableIsNamed = true): Constraint[] {
  const { constraints } = table.definition;
  const found = findByName(constraints, name);
  if (found.length > 0) return found;
  const cut = name.text.slice(0, LONGEST_NAME);
  const alike =
    constraints.find((constraint) => constraint.name.slice(0, LONGEST_NAME) === cut) ??
    (tableIsNamed ? findAsInMysql(table, name.text) : undefined);
  return alike ? [alike] : [];
}

/** From version 18, PostgreSQL names a NOT NULL too. Gives its column's position, or -1. */
export function notNullColumnNamed(table: Table, name: Name): number {
  if (findByName(table.definition.constraints, name).length > 0) return -1;
  return table.definition.columns.findIndex(
    (column) => column.notNull && fitted(table.ownName, column.name, 'not_null') === name.text,
  );
}
