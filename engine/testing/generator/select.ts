/** One SELECT: plain, grouped or windowed. */
import { aggregate, windowCall } from './calls.ts';
import { equality, writeFrom } from './from.ts';
import {
  column,
  COMPARISONS,
  direction,
  given,
  literal,
  ofKind,
  pickForm,
  type Scope,
  type Term,
} from './scope.ts';
import type { Kind } from './kinds.ts';

/** The rows of a FROM and WHERE, and the scope of what follows them. */
export interface Rows {
  readonly sql: string;
  readonly scope: Scope;
}

function clause(words: string, parts: readonly string[], separator: string): string {
  return parts.length > 0 ? ` ${words} ${parts.join(separator)}` : '';
}

export function selectList(items: readonly string[]): string {
  return items.map((item, i) => `${item} AS c${i + 1}`).join(', ');
}

export function orderBy(width: number, scope: Scope): string {
  const keys = Array.from({ length: width }, (_, i) => `${i + 1}${direction(scope)}`);
  return ` ORDER BY ${keys.join(', ')}`;
}

function correlation(scope: Scope): string {
  const { dice, terms, outer, writer } = scope;
  const outerColumn = (): string => column('int', { ...scope, terms: outer });
  return dice.oneOf(
    [7, () => equality(terms, outer, scope)],
    [2, () => `${column('int', scope)} ${dice.pick(COMPARISONS)} ${outerColumn()}`],
    [1, () => `(${equality(terms, outer, scope)} OR ${writer.condition(scope)})`],
    [1, () => writer.condition({ ...scope, terms: outer })],
  );
}

export function simpleTest(terms: readonly Term[], scope: Scope): string {
  const { sql, kind } = scope.dice.pick(terms);
  const test = scope.dice.pick(['IS NULL', 'IS NOT NULL', '= $', '<> $', '<> $', '<= $', '> $']);
  return `${sql} ${test.replace('$', literal(kind, scope))}`;
}

export function writeRows(outside: Scope): Rows {
  const { dice, writer, outer } = outside;
  const { sql, terms, links = [] } = writeFrom(outside);
  const scope = { ...outside, terms };
  const isCompound = /JOIN|SELECT/.test(sql);
  const conjuncts = [
    ...links,
    ...dice.several(0, outer.length > 0 ? 1 : 0, 0.6, () => correlation(scope)),
    ...dice.several(0, 2, outer.length > 0 || isCompound ? 0.17 : 0.33, () =>
      writer.condition(scope),
    ),
    // A simple test of the last table is what moves into a join or a derived table.
    ...dice.several(0, isCompound ? 1 : 0, 0.35, () => simpleTest(terms.slice(-5), scope)),
  ];
  return { sql: ` FROM ${sql}${clause('WHERE', conjuncts, ' AND ')}`, scope };
}

function groupKey(scope: Scope): Term {
  const term = scope.dice.pick(scope.terms);
  const computed = { name: '', local: true };
  return scope.dice.oneOf<Term>(
    [8, () => ({ ...term, stored: false })],
    [1, () => ({ ...computed, kind: 'boolean', sql: `(${term.sql} IS NULL)` })],
    [
      1,
      () => ({
        ...term,
        ...computed,
        stored: false,
        sql: `NULLIF(${term.sql}, ${literal(term.kind, scope)})`,
      }),
    ],
  );
}

function groupingSets(keys: readonly Term[], scope: Scope): string {
  const all = keys.map(({ sql }) => sql).join(', ');
  const first = keys[0].sql;
  return pickForm(
    [
      `ROLLUP (${all})`,
      `CUBE (${all})`,
      `GROUPING SETS ((${all}), ())`,
      `GROUPING SETS ((${all}), (${first}))`,
      `${first}, ROLLUP (${all})`,
    ],
    scope,
  );
}

/** With no keys there is one row, or none after a HAVING. */
export function grouped(kinds: readonly Kind[], rows: Rows, mostKeys: number): string {
  const { dice, writer } = rows.scope;
  const keys = dice.several(0, mostKeys, 0.6, () => groupKey(rows.scope));
  const sets = dice.maybe(keys.length > 0 ? 0.25 * given('ROLLUP', rows.scope) : 0, () =>
    groupingSets(keys, rows.scope),
  );
  const calls = kinds.map((kind) => aggregate(kind, rows.scope));
  const terms = [...keys, ...calls];
  if (sets) terms.push({ name: '', kind: 'int', sql: `GROUPING(${keys[0].sql})`, local: true });
  const scope = { ...rows.scope, terms };
  const items = kinds.map((kind, i) =>
    dice.oneOf(
      [3, () => calls[i].sql],
      [i === 0 ? 4 : 1, () => (dice.pick(ofKind(keys, kind)) ?? calls[i]).sql],
      [2, () => writer.value(kind, scope)],
    ),
  );
  const callTest = (): string =>
    `${aggregate('int', rows.scope).sql} ${dice.pick(COMPARISONS)} ${literal('int', scope)}`;
  if (keys.length === 0 && !given('GROUP BY ()', scope)) items[0] = calls[0].sql;
  const having = dice.several(0, 1, 0.35, () =>
    dice.oneOf([1, callTest], [1, () => writer.condition(scope)]),
  );
  // Without keys, only an aggregate makes it a grouped query.
  const plainKeys = keys.map(({ sql }) => sql).join(', ');
  const isBare = keys.length === 0 && items.some((item, i) => item === calls[i].sql);
  const groupBy = isBare ? '' : ` GROUP BY ${sets ?? (plainKeys || '()')}`;
  return `SELECT ${selectList(items)}${rows.sql}${groupBy}${clause('HAVING', having, '')}`;
}

export function windowed(kinds: readonly Kind[], { sql, scope }: Rows): string {
  const { dice, writer, terms } = scope;
  const partition = dice.maybe(0.7, () => dice.pick(terms));
  const items = kinds.map((kind, i) => {
    if (i === kinds.length - 1 || dice.chance(0.15)) return windowCall(kind, partition, scope).sql;
    return partition?.kind === kind ? partition.sql : writer.value(kind, scope);
  });
  const qualify = dice.several(0, 1, 0.08 * given('QUALIFY', scope), () => {
    writer.isPortable &&= writer.vocabulary.dialect !== undefined;
    return `${windowCall('int', partition, scope).sql} ${dice.pick(COMPARISONS)} 1`;
  });
  return `SELECT ${selectList(items)}${sql}${clause('QUALIFY', qualify, '')}`;
}

export function plainSelect(kinds: readonly Kind[], { sql, scope }: Rows, words = ''): string {
  return `SELECT ${words}${selectList(kinds.map((kind) => scope.writer.value(kind, scope)))}${sql}`;
}

export function writeSelect(kinds: readonly Kind[], scope: Scope): string {
  const rows = writeRows(scope);
  return scope.dice.oneOf(
    [58, () => plainSelect(kinds, rows)],
    [10, () => plainSelect(kinds, rows, 'DISTINCT ')],
    [22, () => grouped(kinds, rows, 2)],
    [9, () => windowed(kinds, rows)],
    [1, () => plainSelect(kinds, { sql: '', scope })],
  );
}
