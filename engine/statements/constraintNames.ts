/** The names that a database gives to constraints, so that a later statement can find them. */
import { LONGEST_NAME } from '../catalog/constraintIndex.ts';
import type { Constraint } from '../catalog/definition.ts';
import type { Table } from '../catalog/table.ts';
import { columnsMentioned } from '../sql/rewrite.ts';
import { findByName } from '../sql/names.ts';
import type { ConstraintSyntax } from '../sql/statementSyntax.ts';
import type { Expression, Name } from '../sql/syntax.ts';

function partName(part: Expression): string {
  if (part.kind === 'name') return part.parts[part.parts.length - 1].text;
  return part.kind === 'call' ? part.name.text : 'expr';
}

function wordsFor(syntax: ConstraintSyntax, isIndex: boolean): [columns: string[], label: string] {
  switch (syntax.kind) {
    case 'check': {
      const columns = [...columnsMentioned(syntax.condition)];
      return [columns.length === 1 ? columns : [], 'check'];
    }
    case 'key':
      if (syntax.primary) return [[], 'pkey'];
      return [syntax.columns.map(({ text }) => text), isIndex ? 'idx' : 'key'];
    case 'uniqueIndex':
      return [syntax.expressions.map(partName), 'idx'];
    case 'foreignKey':
      return [syntax.columns.map(({ text }) => text), 'fkey'];
    case 'skipped':
      return [[], syntax.what === 'check' ? 'check' : 'excl'];
  }
}

/** PostgreSQL shortens the longer of the two parts until the name fits. */
function fitted(table: string, columns: string, label: string): string {
  let parts = [table, columns];
  const joined = (): string => [...parts.filter(Boolean), label].join('_');
  while (joined().length > LONGEST_NAME) {
    const longer = parts[0].length > parts[1].length ? 0 : 1;
    parts = parts.with(longer, parts[longer].slice(0, -1));
  }
  return joined();
}

/** The name that was written, or else the one that PostgreSQL would choose. */
export function nameFor(table: Table, syntax: ConstraintSyntax, isIndex: boolean): string {
  if (syntax.name) return syntax.name.text;
  const [columns, label] = wordsFor(syntax, isIndex);
  for (let repeat = 0; ; repeat++) {
    const name = fitted(table.ownName, columns.join('_'), `${label}${repeat || ''}`);
    if (!table.definition.constraints.some((other) => other.name === name)) return name;
  }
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
