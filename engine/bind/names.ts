/** Finding the column that a name means. */
import type { Span } from '../base/error.ts';
import { didYouMean, nearName } from '../base/nearName.ts';
import { literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, Name } from '../sql/syntax.ts';
import { UNKNOWN_TYPE } from '../types/index.ts';
import {
  bind,
  bindError,
  unsupported,
  type Env,
  type Named,
  type NamedTable,
  type Scope,
} from './context.ts';

export function scopesOf({ scope }: Env): Scope[] {
  const scopes: Scope[] = [];
  for (let each = scope; each; each = each.parent) scopes.push(each);
  return scopes;
}

const tablesIn = (env: Env): NamedTable[] =>
  scopesOf(env).flatMap((scope) => scope.source?.tables ?? []);

const columnsInReach = (env: Env): Named[] =>
  scopesOf(env).flatMap((scope) => scope.source?.columns ?? []);

export function namesOf(items: readonly { name: string }[]): string[] {
  return items.map((item) => item.name);
}

function findTable(name: Name, env: Env): NamedTable {
  const table = findByName(tablesIn(env), name).at(0);
  if (table) return table;
  const renamed = tablesIn(env).find(({ formerName }) => formerName === name.text);
  const hint = renamed
    ? ` Its alias hides that name, so write "${renamed.name}".`
    : didYouMean(name.text, namesOf(tablesIn(env)));
  throw bindError(`No table called "${name.text}" is in reach here.${hint}`, name.span);
}

function only(matches: readonly Named[], name: Name, span: Span): Expr {
  if (matches.length === 1) return { ...matches[0].expr, span };
  const message = `The column "${name.text}" is ambiguous: ${matches.length} columns have that name.`;
  throw bindError(`${message} Put its table before it, or rename one.`, span);
}

function bindAlias(name: Name, env: Env): Expr | undefined {
  const { scope } = env;
  const item = scope?.aliases?.find(({ alias }) => alias?.text === name.text);
  if (!scope || !item) return undefined;
  if (scope.clause === 'WHERE') {
    const message = `WHERE cannot see the alias "${name.text}", since it runs before the select list.`;
    throw bindError(`${message} Repeat the expression.`, name.span);
  }
  if (scope.clause !== 'QUALIFY') {
    const message = `"${name.text}" was read as the select list's alias, which PostgreSQL does not allow here.`;
    env.binder.note(message, name.span);
  }
  return bind(item.expression, { ...env, scope: { ...scope, aliases: undefined } });
}

export const READ_AS_TEXT = 'names no column, so it was read as text, as MySQL and SQLite do.';

function bindUnqualified(name: Name, env: Env, mayBeText: boolean): Expr {
  for (const { source } of scopesOf(env)) {
    const matches = findByName(source?.columns ?? [], name);
    if (matches.length > 0) return only(matches, name, name.span);
  }
  const aliased = bindAlias(name, env);
  if (aliased) return aliased;
  const known = namesOf(columnsInReach(env));
  if (name.doubleQuoted && mayBeText && !nearName(name.text, known)) {
    env.binder.note(`"${name.text}" ${READ_AS_TEXT}`, name.span);
    return literal(name.text, UNKNOWN_TYPE, name.span);
  }
  if (findByName(tablesIn(env), name).length > 0) {
    throw unsupported(`Using the whole row "${name.text}" as a value`, name.span);
  }
  const hint = didYouMean(name.text, known);
  throw bindError(`There is no column "${name.text}".${hint}`, name.span);
}

/** `mayBeText` lets a double-quoted word that is near no column's name be a string. */
export function bindName(parts: readonly Name[], span: Span, env: Env, mayBeText: boolean): Expr {
  const name = parts[parts.length - 1];
  if (parts.length === 1) return bindUnqualified(name, env, mayBeText);
  const table = findTable(parts[parts.length - 2], env);
  const matches = findByName(table.columns, name);
  if (matches.length > 0) return only(matches, name, span);
  const hint = didYouMean(name.text, namesOf(table.columns));
  throw bindError(`"${table.name}" has no column "${name.text}".${hint}`, span);
}

/** The columns of `t.*`, or of a bare `t` that names a table and no column. */
export function wholeRowOf(syntax: Expression, env: Env): Expr[] | undefined {
  let columns: readonly Named[] = [];
  if (syntax.kind === 'star' && syntax.qualifier.length > 0) {
    columns = expandStar(syntax, env);
  } else if (syntax.kind === 'name' && syntax.parts.length === 1) {
    const [name] = syntax.parts;
    const isAlias = env.scope?.aliases?.some(({ alias }) => alias?.text === name.text);
    if (isAlias || findByName(columnsInReach(env), name).length > 0) return undefined;
    columns = findByName(tablesIn(env), name).at(0)?.columns ?? [];
  }
  const parts = columns.map(({ expr }) => ({ ...expr, span: syntax.span }));
  return parts.length > 0 ? parts : undefined;
}

export function expandStar(star: Expression & { kind: 'star' }, env: Env): Named[] {
  const qualifier = star.qualifier.at(-1);
  const columns = qualifier ? findTable(qualifier, env).columns : env.scope?.source?.columns;
  if (!columns) throw bindError('SELECT * needs a FROM clause.', star.span);
  const excepted = star.except.flatMap((name) => {
    const matches = findByName(columns, name);
    if (matches.length > 0) return matches;
    const hint = didYouMean(name.text, namesOf(columns));
    throw bindError(`There is no column "${name.text}" to leave out.${hint}`, name.span);
  });
  return columns
    .filter((column) => !excepted.includes(column))
    .map(({ name, expr }) => ({ name, expr: { ...expr, span: star.span } }));
}
