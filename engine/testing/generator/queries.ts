/** Whole queries: set operations, CTEs, recursion, order and limits. */
import { equality, scanOf, someKinds } from './from.ts';
import { given, literal, parenthesized, pickForm, resultFields, type Scope } from './scope.ts';
import { grouped, orderBy, plainSelect, selectList, writeRows, writeSelect } from './select.ts';
import { writeMovable } from './movable.ts';
import { writeShape } from './shapes.ts';
import { inference } from './inferences.ts';
import type { Kind } from './kinds.ts';
import type { Named } from './tables.ts';

const SET_OPERATORS = ['UNION ALL', 'UNION', 'INTERSECT', 'EXCEPT', 'INTERSECT ALL', 'EXCEPT ALL'];

const shallower = (scope: Scope): Scope => ({ ...scope, queryDepth: scope.queryDepth - 1 });

function limited(kinds: readonly Kind[], scope: Scope): string {
  const { dice } = scope;
  const select = writeSelect(kinds, scope);
  const limit = pickForm(
    ['LIMIT 1', 'LIMIT 2', 'LIMIT 3', 'OFFSET 1', 'LIMIT 2 OFFSET 1', 'LIMIT NULL', 'LIMIT 0'],
    scope,
  );
  return dice.oneOf(
    [12, () => `${select}${orderBy(kinds.length, scope)} ${limit}`],
    [
      2 * given('WITH TIES', scope),
      () => `${select}${orderBy(1, scope)} FETCH FIRST 1 ROW WITH TIES`,
    ],
    [1, () => `${select} ${limit}`],
  );
}

function setOperation(kinds: readonly Kind[], scope: Scope): string {
  const { dice, writer } = scope;
  const side = (): string => parenthesized(writer.query(kinds, shallower(scope)), scope);
  const more = dice.several(1, 2, 0.15, () => `${pickForm(SET_OPERATORS, scope)} ${side()}`);
  return [side(), ...more].join(' ');
}

/** The last column counts the rounds, so the recursion always ends. */
function recursion({ name, fields }: Named, scope: Scope): string {
  const { dice, writer, named } = scope;
  const kinds = fields.slice(0, -1).map(({ kind }) => kind);
  const flat = { ...scope, queryDepth: 0, depth: 1 };
  const list = (from: Scope, round: string): string =>
    selectList([...kinds.map((kind) => `(${writer.value(kind, from)})::${kind}`), round]);
  const rows = dice.maybe(0.6, () => writeRows(flat)) ?? { sql: '', scope: flat };
  // An inner CTE is the one way to read the work table twice.
  const copy = dice.maybe(0.25 * given('nested work table', scope), () => ({
    name: writer.newName('w'),
    fields,
  }));
  const self = scanOf(copy ?? { name, fields }, scope);
  const round = self.terms[kinds.length].sql;
  const table = copy ? scanOf(copy, scope) : dice.maybe(0.5, () => scanOf(dice.pick(named), scope));
  const join = table
    ? ` ${dice.pick(['JOIN', 'LEFT JOIN'])} ${table.sql} ON ${equality(self.terms, table.terms, scope)}`
    : '';
  const inner = { ...flat, terms: [...self.terms, ...(table?.terms ?? [])] };
  const test = dice.maybe(0.3, () => ` AND ${writer.condition({ ...inner, queryDepth: 1 })}`);
  const handsOn = dice.chance(copy ? 0.7 : 0.3);
  const next = handsOn
    ? selectList([...self.terms.slice(0, -1).map(({ sql }) => sql), `${round} + 1`])
    : list(inner, `${round} + 1`);
  const select = `SELECT ${next} FROM ${self.sql}${join} WHERE ${round} < 3${test ?? ''}`;
  const term = copy ? `(WITH ${copy.name} AS (SELECT * FROM ${name}) ${select})` : select;
  const union = copy ? 'UNION' : dice.pick(['UNION ALL', 'UNION']);
  return `SELECT ${list(rows.scope, '1')}${rows.sql} ${union} ${term}`;
}

function withTable(kinds: readonly Kind[], scope: Scope, isRecursive: boolean): string {
  const { dice, writer, named } = scope;
  const own = someKinds(scope);
  const table = {
    name: dice.maybe(0.2, () => writer.tableTwins.pop()) ?? writer.newName('w'),
    fields: resultFields(isRecursive ? [...own, 'int'] : own),
  };
  const body = isRecursive ? recursion(table, scope) : writer.query(own, shallower(scope));
  const likely = [...named.flatMap(() => [table, table]), ...named];
  const select = writeSelect(kinds, { ...shallower(scope), named: likely });
  return `WITH ${isRecursive ? 'RECURSIVE ' : ''}${table.name} AS (${body}) ${select}`;
}

export function writeQuery(kinds: readonly Kind[], scope: Scope): string {
  const nests = scope.queryDepth > 0 ? 1 : 0;
  const distinctOn = (): string =>
    plainSelect(kinds, writeRows(scope), 'DISTINCT ON (1) ') + orderBy(kinds.length, scope);
  return scope.dice.oneOf(
    [62, () => writeSelect(kinds, scope)],
    [10, () => writeMovable(kinds, scope)],
    [scope.queryDepth > 0 ? 20 : 4, () => writeShape(kinds, scope)],
    [scope.queryDepth > 0 ? 16 : 3, () => inference(kinds, scope)],
    [7, () => limited(kinds, scope)],
    [3, () => writeSelect(kinds, scope) + orderBy(scope.dice.between(1, kinds.length), scope)],
    [2 * given('DISTINCT ON', scope), distinctOn],
    [scope.queryDepth >= 0 ? 9 : 0, () => setOperation(kinds, scope)],
    [nests * 3, () => withTable(kinds, scope, false)],
    [nests * 5, () => withTable(kinds, scope, true)],
  );
}

export function writeScalarQuery(kind: Kind, scope: Scope): string {
  const { dice, writer } = scope;
  const anyRows = (): string => {
    writer.mayFail = true;
    return writer.query([kind], scope);
  };
  const byKey = (): string => {
    writer.mayFail = true;
    const { sql, terms } = scanOf(dice.pick(scope.named), scope);
    const key = dice.pick(scope.outer.filter((term) => term.kind === 'int'))?.sql;
    const where = ` FROM ${sql} WHERE ${terms[0].sql} = ${key ?? literal('int', scope)}`;
    return plainSelect([kind], { sql: where, scope: { ...scope, terms } });
  };
  return dice.oneOf(
    [14, () => grouped([kind], writeRows(scope), 0)],
    [3, () => `${writeSelect([kind], scope)}${orderBy(1, scope)} LIMIT 1`],
    [2, byKey],
    [1, anyRows],
  );
}
