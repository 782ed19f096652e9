/** Queries in which a join, an aggregate, a LIMIT or a window can move. Many are near misses. */
import { aggregate } from './calls.ts';
import { anyTable, joinCondition, type From } from './from.ts';
import type { Kind } from './kinds.ts';
import {
  column,
  direction,
  ofKind,
  parenthesized,
  pickForm,
  resultFields,
  termsOf,
  type Scope,
} from './scope.ts';
import { orderBy, plainSelect, selectList, writeSelect } from './select.ts';

const COUNTS = ['LIMIT 1', 'LIMIT 2', 'LIMIT 3', 'LIMIT 1 OFFSET 1', 'LIMIT 2 OFFSET 2'];

const anyType = (scope: Scope): string =>
  pickForm(['LEFT', 'LEFT', 'LEFT', 'INNER', 'RIGHT', 'FULL'], scope);

/** A table's first column is its key, if it has one. */
function link(left: From, right: From, type: string, scope: Scope): string {
  const [key] = ofKind(right.terms, 'int');
  const lookup = (): string =>
    `${column('int', { ...scope, terms: left.terms, outer: [] })} = ${key.sql}`;
  return scope.dice.oneOf(
    [3, () => joinCondition(left, right, scope, type === 'FULL')],
    [key && ofKind(left.terms, 'int').length > 0 ? 2 : 0, lookup],
  );
}

function joinedTo(left: From, right: From, type: string, scope: Scope): string {
  return `${type} JOIN ${right.sql} ON ${link(left, right, type, scope)}`;
}

function twoTables(scope: Scope): { sql: string; left: From; right: From } {
  const [left, right] = [anyTable(scope), anyTable(scope)];
  const join = scope.dice.oneOf(
    [9, () => joinedTo(left, right, anyType(scope), scope)],
    [1, () => `${scope.dice.pick(['LEFT', 'INNER'])} JOIN ${right.sql} ON TRUE`],
  );
  return { sql: ` FROM ${left.sql} ${join}`, left, right };
}

function threeTables(kinds: readonly Kind[], scope: Scope): string {
  const [a, b, c] = [anyTable(scope), anyTable(scope), anyTable(scope)];
  const first = anyType(scope);
  const second = scope.dice.pick(['LEFT', 'LEFT', 'INNER']);
  const chained = (to: From, type: string): string =>
    `${joinedTo(a, b, first, scope)} ${joinedTo(to, c, type, scope)}`;
  const nested = (): string =>
    joinedTo(a, { ...b, sql: `(${b.sql} ${joinedTo(b, c, second, scope)})` }, first, scope);
  const joins = scope.dice.oneOf(
    [3, () => chained(b, second)],
    [2, () => chained(a, 'INNER')],
    [2, nested],
  );
  const terms = [a, b, c].flatMap((table) => table.terms);
  return plainSelect(kinds, { sql: ` FROM ${a.sql} ${joins}`, scope: { ...scope, terms } });
}

function groupedJoin(kinds: readonly Kind[], scope: Scope): string {
  const { dice } = scope;
  const { sql, left, right } = twoTables(scope);
  const key = dice.pick([left.terms[0], left.terms[0], dice.pick([...left.terms, ...right.terms])]);
  const { terms } = dice.pick([right, right, right, left]);
  const isGrouped = dice.chance(0.85);
  const items = kinds.map((kind, i) =>
    isGrouped && i === 0 && kind === key.kind && kinds.length > 1
      ? key.sql
      : aggregate(kind, { ...scope, terms }).sql,
  );
  return `SELECT ${selectList(items)}${sql}${isGrouped ? ` GROUP BY ${key.sql}` : ''}`;
}

/** All columns are in the order, so that rows which tie look alike. */
function firstRows(kinds: readonly Kind[], scope: Scope): string {
  const order = scope.dice.chance(0.9) ? orderBy(kinds.length, scope) : '';
  return `${order} ${scope.dice.pick(COUNTS)}`;
}

function limitedJoin(kinds: readonly Kind[], scope: Scope): string {
  const { sql, left, right } = twoTables(scope);
  const sideFor = (i: number): From =>
    scope.dice.pick(i === 0 ? [left, left, right] : [left, right]);
  const items = kinds.map((kind, i) => column(kind, { ...scope, terms: sideFor(i).terms }));
  return `SELECT ${selectList(items)}${sql}${firstRows(kinds, scope)}`;
}

function limitedUnion(kinds: readonly Kind[], scope: Scope): string {
  const input = (): string => parenthesized(writeSelect(kinds, { ...scope, queryDepth: 0 }), scope);
  const union = scope.dice.pick([' UNION ALL ', ' UNION ALL ', ' UNION ALL ', ' UNION ']);
  return scope.dice.several(2, 3, 0.2, input).join(union) + firstRows(kinds, scope);
}

function topOne(kinds: readonly Kind[], scope: Scope): string {
  const { dice, writer } = scope;
  const { sql, terms } = anyTable(scope);
  const partition = dice.several(0, 2, 0.6, () => dice.pick(terms));
  const key = dice.pick([terms[0], dice.pick(terms)]);
  // A column that is not in the window may differ among rows that tie.
  const shown = { ...scope, terms: dice.chance(0.3) ? terms : [key, ...partition] };
  const items = selectList(kinds.map((kind) => column(kind, shown)));
  const partitionBy = partition.map((term) => term.sql).join(', ');
  const window = `${partitionBy && `PARTITION BY ${partitionBy} `}ORDER BY ${key.sql}${direction(scope)}`;
  const call = dice.pick(['row_number', 'row_number', 'rank', 'dense_rank']);
  const name = writer.newName('q');
  const test = dice.pick(['= 1', '<= 1', '< 2', '<= 2']);
  const numbered = `SELECT ${items}, ${call}() OVER (${window}) AS place FROM ${sql}`;
  return plainSelect(kinds, {
    sql: ` FROM (${numbered}) ${name} WHERE ${name}.place ${test}`,
    scope: { ...scope, terms: termsOf({ name, fields: resultFields(kinds) }, name) },
  });
}

export function writeMovable(kinds: readonly Kind[], scope: Scope): string {
  const write = (shape: typeof topOne) => (): string => shape(kinds, scope);
  return scope.dice.oneOf(
    [3, write(limitedJoin)],
    [2, write(limitedUnion)],
    [5, write(groupedJoin)],
    [4, write(threeTables)],
    [3, write(topOne)],
  );
}
