/** Queries that some rule looks for, and that chance alone would seldom write. Many are near misses. */
import { aggregate } from './calls.ts';
import { anyTable, derived, equality, foreignKey, scanOf, type From } from './from.ts';
import {
  column,
  COMPARISONS,
  given,
  literal,
  negation,
  parenthesized,
  type Scope,
} from './scope.ts';
import { grouped, plainSelect, selectList, simpleTest, windowed, writeRows } from './select.ts';
import type { Kind } from './kinds.ts';

function leftJoin(scope: Scope): { sql: string; left: From; right: From } {
  const [left, right] = [anyTable(scope), anyTable(scope)];
  const on = equality(left.terms, right.terms, scope);
  return { sql: ` FROM ${left.sql} LEFT JOIN ${right.sql} ON ${on}`, left, right };
}

function selfExcept(kinds: readonly Kind[], outside: Scope): string {
  const { dice, writer } = outside;
  const { sql, terms } = anyTable(outside);
  const items = kinds.map((kind) => column(kind, { ...outside, terms }));
  const selected = terms.filter((term) => items.includes(term.sql));
  const tested = { ...outside, terms: dice.pick([selected, selected, terms]) };
  const select = `SELECT ${selectList(items)} FROM ${sql}`;
  return parenthesized(`${select} EXCEPT ${select} WHERE ${writer.condition(tested)}`, outside);
}

function unmatched(kinds: readonly Kind[], scope: Scope): string {
  const { sql, left, right } = leftJoin(scope);
  const terms = scope.dice.pick([left.terms, left.terms, [...left.terms, ...right.terms]]);
  const where = ` WHERE ${scope.dice.pick(right.terms.slice(0, 3)).sql} IS NULL`;
  return plainSelect(kinds, { sql: sql + where, scope: { ...scope, terms } });
}

function havingOverPadding(kinds: readonly Kind[], scope: Scope): string {
  const { dice } = scope;
  const { sql, left, right } = leftJoin(scope);
  const key = dice.pick(left.terms);
  const call = (kind: Kind): string => aggregate(kind, { ...scope, terms: right.terms }).sql;
  const items = kinds.map((kind) => (kind === key.kind ? key.sql : call(kind)));
  const having = `${call('int')} ${dice.pick(COMPARISONS)} ${literal('int', scope)}`;
  return `SELECT ${selectList(items)}${sql} GROUP BY ${key.sql} HAVING ${having}`;
}

function unreadParent(kinds: readonly Kind[], scope: Scope): string {
  const { dice, named } = scope;
  const children = named.filter(({ fields }) => fields.some(({ parent }) => parent));
  const table = dice.pick(children) ?? named[0];
  const child = scanOf(table, scope);
  const referred = named.find(({ name }) => table.fields.some(({ parent }) => parent === name));
  const parent = scanOf(referred ?? table, scope);
  const on = foreignKey(child.terms, parent.terms) ?? equality(child.terms, parent.terms, scope);
  const where = dice.maybe(0.5, () => ` WHERE ${simpleTest(child.terms.slice(0, 2), scope)}`);
  const sql = ` FROM ${child.sql} ${dice.pick(['', 'LEFT '])}JOIN ${parent.sql} ON ${on}`;
  return plainSelect(kinds, { sql: sql + (where ?? ''), scope: { ...scope, terms: child.terms } });
}

function filterOver(kinds: readonly Kind[], scope: Scope): string {
  const { dice, writer } = scope;
  const { sql, terms } = derived(scope, '', (own, inner) =>
    dice.oneOf(
      [2, () => grouped(own, writeRows(inner), 2)],
      [2, () => windowed(own, writeRows(inner))],
      [3, () => writer.query(own, { ...inner, queryDepth: scope.queryDepth })],
    ),
  );
  const above = { ...scope, terms };
  const test = dice.oneOf([2, () => simpleTest(terms, above)], [1, () => writer.condition(above)]);
  return plainSelect(kinds, { sql: ` FROM ${sql} WHERE ${test}`, scope: above });
}

/** Between two bare columns, so that their constraints and bucketing decide what is safe. */
function bareSubquery(kinds: readonly Kind[], outside: Scope): string {
  const { dice } = outside;
  const [probe, build] = [anyTable(outside), anyTable(outside)];
  const scope = { ...outside, terms: probe.terms };
  const key = ({ terms }: From): string => (terms.at(dice.pick([1, 1, 0, 2])) ?? terms[0]).sql;
  const operator = dice.oneOf(
    [1, () => `${negation(scope)}IN`],
    [given('ANY', scope), () => `${dice.pick(COMPARISONS)} ${dice.pick(['ANY', 'ALL'])}`],
  );
  const numbers = (from: From): From => ({
    ...from,
    terms: from.terms.filter(({ kind }) => kind === 'int'),
  });
  const test = `${key(numbers(probe))} ${operator} (SELECT ${key(numbers(build))} FROM ${build.sql})`;
  const use = dice.pick([
    '$',
    '$',
    'NOT ($)',
    '($) IS NULL',
    'COALESCE($, TRUE)',
    '($) IS NOT TRUE',
  ]);
  return plainSelect(kinds, { sql: ` FROM ${probe.sql} WHERE ${use.replace('$', test)}`, scope });
}

export function writeShape(kinds: readonly Kind[], scope: Scope): string {
  const write = (shape: typeof selfExcept) => (): string => shape(kinds, scope);
  return scope.dice.oneOf(
    [3, write(bareSubquery)],
    [2, write(unmatched)],
    [2, write(selfExcept)],
    [2, write(havingOverPadding)],
    [2, write(unreadParent)],
    [scope.queryDepth > 0 ? 6 : 0, write(filterOver)],
  );
}
