/** A rule's placeholders as tables and functions, with its conditions as their constraints. */
import { ofKind, type Condition, type Key } from './conditions.ts';
import type { GivenRelation, GivenValue } from './givens.ts';
import { callablesOf, sqlNames, tablesOf, type Scope } from './scope.ts';

function columnList({ columns }: Key, scope: Scope): string {
  return sqlNames(
    columns.map(({ name }) => name),
    scope,
  );
}

function createTable(table: GivenRelation, conditions: readonly Condition[], scope: Scope): string {
  const keys = ofKind(conditions, 'unique')
    .map(({ key }) => key)
    .filter(({ relation }) => relation === table);
  const definitionOf = (column: GivenValue): string => {
    const isNeverNull = ofKind(conditions, 'never null').some(({ value }) => value === column);
    const isUnique = keys.some(({ columns }) => columns.length === 1 && columns[0] === column);
    const constraints = `${isNeverNull ? ' NOT NULL' : ''}${isUnique ? ' UNIQUE' : ''}`;
    return `${sqlNames([column.name], scope)} ${column.type.name}${constraints}`;
  };
  const wideKeys = keys.filter(({ columns }) => columns.length > 1);
  const parts = [
    ...table.columns.map(definitionOf),
    ...wideKeys.map((key) => `UNIQUE (${columnList(key, scope)})`),
  ];
  return `CREATE TABLE ${sqlNames([table.name], scope)} (${parts.join(', ')});`;
}

export function createTables(conditions: readonly Condition[], scope: Scope): string[] {
  return tablesOf(scope).map((table) => createTable(table, conditions, scope));
}

/** SQL declares a reference only to a key, which `references` by itself does not promise. */
export function isKey({ columns }: Key, conditions: readonly Condition[]): boolean {
  return ofKind(conditions, 'unique').some(
    ({ key }) =>
      key.columns.length === columns.length && key.columns.every((each) => columns.includes(each)),
  );
}

export function addForeignKeys(conditions: readonly Condition[], scope: Scope): string[] {
  return ofKind(conditions, 'references')
    .filter(({ parent }) => isKey(parent, conditions))
    .map(({ key, parent }) => {
      const [child, target] = [key, parent].map(({ relation }) => sqlNames([relation.name], scope));
      const reference = `REFERENCES ${target} (${columnList(parent, scope)})`;
      return `ALTER TABLE ${child} ADD FOREIGN KEY (${columnList(key, scope)}) ${reference};`;
    });
}

/** They have no body, so each stands for any function of its types. */
export function createFunctions(conditions: readonly Condition[], scope: Scope): string[] {
  return callablesOf(scope).map(({ name, routine, params, returns }) => {
    const isStrict = ofKind(conditions, 'strict').some((each) => each.name === name);
    const signature = `${sqlNames([routine], scope)}(${params.map((type) => type.name).join(', ')})`;
    const traits = isStrict ? 'IMMUTABLE STRICT' : 'IMMUTABLE';
    return `CREATE FUNCTION ${signature} RETURNS ${returns.name} ${traits} LANGUAGE sql AS '';`;
  });
}
