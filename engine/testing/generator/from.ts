/** FROM clauses: tables, derived tables and every form of join. */
import {
  column,
  given,
  inSubquery,
  literal,
  ofKind,
  pickForm,
  resultFields,
  termsOf,
  withColumnList,
} from './scope.ts';
import type { Scope, Term } from './scope.ts';
import type { Kind } from './kinds.ts';
import { anyKind, type Named } from './tables.ts';

export interface From {
  readonly sql: string;
  readonly terms: readonly Term[];
}

export function someKinds({ dice, writer }: Scope): Kind[] {
  return ['int', ...dice.several(0, 2, 0.55, () => anyKind(dice, writer.vocabulary))];
}

export function scanOf(table: Named, { writer }: Scope): From {
  const alias = writer.newName(table.name.replace('"', '')[0].toLowerCase());
  return { sql: `${table.name} ${alias}`, terms: termsOf(table, alias) };
}

export function anyTable(scope: Scope): From {
  return scanOf(scope.dice.pick(scope.named), scope);
}

function aliased(sql: string, kinds: readonly Kind[], { writer }: Scope, listed = false): From {
  const name = writer.newName('q');
  const fields = resultFields(kinds);
  const list = listed ? ` (${fields.map((field) => field.name).join(', ')})` : '';
  return { sql: `${sql} ${name}${list}`, terms: termsOf({ name, fields }, name) };
}

export function derived(scope: Scope, prefix = '', write = scope.writer.query): From {
  const kinds = someKinds(scope);
  const { sql, terms } = aliased(`${prefix}(${write(kinds, inSubquery(scope))})`, kinds, scope);
  const twin = scope.dice.maybe(0.15, () => scope.writer.columnTwins.pop());
  if (!twin) return { sql, terms };
  return { sql: `${sql} (${twin})`, terms: terms.with(0, { ...terms[0], sql: twin }) };
}

function values(scope: Scope): From {
  const kinds = someKinds(scope);
  const row = (): string => `(${kinds.map((kind) => literal(kind, scope)).join(', ')})`;
  const rows = `VALUES ${scope.dice.several(1, 3, 0.6, row).join(', ')}`;
  const name = scope.writer.newName('q');
  const fields = resultFields(kinds);
  const list = fields.map((field) => field.name).join(', ');
  return { sql: withColumnList(rows, name, list, scope), terms: termsOf({ name, fields }, name) };
}

function series(scope: Scope): From {
  const stop = `(${column('int', scope)} % 4)::int`;
  return aliased(`generate_series(${literal('int', scope)}, ${stop})`, ['int'], scope, true);
}

function unnested(scope: Scope): From {
  return aliased(`unnest(${column('int[]', scope)})`, ['int'], scope, true);
}

function item(scope: Scope): From {
  const { dice, queryDepth } = scope;
  return dice.oneOf(
    [70, () => anyTable(scope)],
    [queryDepth > 0 ? 25 : 0, () => derived(scope)],
    [3 * given('VALUES', scope), () => values(scope)],
    [given('generate_series', scope), () => series(scope)],
  );
}

/** A foreign key and its parent's key, if the two sides have such a pair. */
export function foreignKey(left: readonly Term[], right: readonly Term[]): string | undefined {
  const refers = (child: Term, parent: Term): boolean =>
    parent.name === 'id' && child.parent !== undefined && child.parent === parent.source;
  return left.flatMap((a) =>
    right.filter((b) => refers(a, b) || refers(b, a)).map((b) => `${a.sql} = ${b.sql}`),
  )[0];
}

export function equality(left: readonly Term[], right: readonly Term[], scope: Scope): string {
  const { dice } = scope;
  const shared = left.filter(({ kind }) => ofKind(right, kind).length > 0);
  if (shared.length === 0) return 'TRUE';
  const key = foreignKey(left, right);
  if (dice.chance(key ? 0.6 : 0) && key) return key;
  const { sql, kind } = dice.pick(shared);
  const operator = dice.chance(0.08 * given('IS NOT DISTINCT FROM', scope))
    ? 'IS NOT DISTINCT FROM'
    : '=';
  return `${sql} ${operator} ${dice.pick(ofKind(right, kind)).sql}`;
}

export function joinCondition(left: From, right: From, scope: Scope, isFull = false): string {
  const { dice, writer, queryDepth } = scope;
  const both = [...left.terms, ...right.terms];
  const test = (): string =>
    writer.condition({
      ...scope,
      terms: dice.pick([both, left.terms, right.terms]),
      queryDepth: dice.chance(0.25 * given('subquery in ON', scope)) ? queryDepth : 0,
    });
  const keys = (): string => equality(left.terms, right.terms, scope);
  // PostgreSQL runs a full join only on an equality.
  return dice.oneOf(
    [6, keys],
    [1, () => `${keys()} AND ${keys()}`],
    [3, () => `${keys()} AND ${test()}`],
    [isFull ? 0 : 1.5, test],
  );
}

function joined(left: From, scope: Scope): From {
  const { dice, writer, queryDepth } = scope;
  const add = (words: string, right: From, on?: string): From => ({
    sql: `${left.sql} ${words} ${right.sql}${on ? ` ON ${on}` : ''}`,
    // A side that nothing reads invites join elimination.
    terms: dice.chance(0.15) ? left.terms : [...left.terms, ...right.terms],
  });
  const on = (type: string, right: From): From =>
    add(`${type} JOIN`.trim(), right, joinCondition(left, right, scope, type === 'FULL'));
  const anyType = (): string =>
    pickForm(['', '', '', 'LEFT', 'LEFT', 'LEFT', 'RIGHT', 'FULL'], scope);
  const nested = (): From => {
    const pair = joined(item(scope), scope);
    return { ...pair, sql: `(${pair.sql})` };
  };
  const beside = { ...scope, terms: left.terms };
  const lateral = (): From => derived(beside, 'LATERAL ');
  const filtering = (): From => {
    writer.isPortable = false;
    return { ...on(dice.pick(['LEFT SEMI', 'LEFT ANTI']), item(scope)), terms: left.terms };
  };
  const nests = queryDepth > 0 ? 1 : 0;
  const laterals = nests * given('LATERAL', scope);
  return dice.oneOf(
    [70, () => on(anyType(), item(scope))],
    [8, () => add('CROSS JOIN', item(scope))],
    [nests * 5, () => on(anyType(), nested())],
    [laterals * 6, () => add('CROSS JOIN', lateral())],
    [laterals * 5, () => add('LEFT JOIN', lateral(), 'TRUE')],
    [laterals * 4, () => on(dice.pick(['', 'LEFT']), lateral())],
    [given('generate_series', scope), () => add('CROSS JOIN', series(beside))],
    [2 * given('unnest', scope), () => add('CROSS JOIN', unnested(beside))],
    [given('unnest', scope), () => add('LEFT JOIN', unnested(beside), 'TRUE')],
    [2 * given('SEMI', scope), filtering],
  );
}

/** The merged column has no table, so it is only safe where nothing else can take its name. */
function using(scope: Scope): From {
  const { dice, named } = scope;
  const tables = named.filter(({ fields }) => fields[0].stored);
  const [left, right] = [dice.pick(tables), dice.pick(tables)].map((each) => scanOf(each, scope));
  const join = `${pickForm(['', 'LEFT ', 'RIGHT ', 'FULL '], scope)}JOIN`;
  const name = dice.pick(['a', 'b', 'id']);
  const merged: Term = { name, sql: name, kind: 'int', local: true };
  return {
    sql: dice.chance(0.2)
      ? `${left.sql} NATURAL ${join} ${right.sql}`
      : `${left.sql} ${join} ${right.sql} USING (${name})`,
    terms: [merged, merged, ...left.terms, ...right.terms],
  };
}

/** Tables with commas between them, and the equalities that WHERE must link them by. */
function commas(scope: Scope): From & { links: string[] } {
  const items = scope.dice.several(2, 4, 0.35, () => item(scope));
  const last = items[items.length - 1];
  return {
    sql: items.map(({ sql }) => sql).join(', '),
    terms: items.flatMap(({ terms }) => terms),
    links: items.slice(0, -1).map(({ terms }) => equality(terms, last.terms, scope)),
  };
}

export function writeFrom(scope: Scope): From & { links?: string[] } {
  const joins = scope.queryDepth > 0 ? 1 : 0.35;
  return scope.dice.oneOf(
    [55, () => item(scope)],
    [joins * 30, () => joined(item(scope), scope)],
    [joins * 7, () => joined(joined(item(scope), scope), scope)],
    [joins * 5, () => commas(scope)],
    [joins * 3, () => using(scope)],
  );
}
