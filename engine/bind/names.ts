/** Finding the column that a name means. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean, nearName } from '../base/nearName.ts';
import { literal } from '../plan/build.ts';
import type { Expr } from '../plan/expression.ts';
import { findByName, exactIfAmong } from '../sql/names.ts';
import type { Name } from '../sql/syntax.ts';
import { bindError, type Env, type Named, type NamedTable, type Scope } from './context.ts';
import { fieldAt, FIELDS, mayHaveFields, rowOf, unlistedColumn } from './fields.ts';
import { columnOfLeftSide } from './leftSide.ts';
import { bindAliased } from './repeats.ts';

export function scopesOf({ scope }: Env): Scope[] {
  const scopes: Scope[] = [];
  for (let each = scope; each; each = each.parent) scopes.push(each);
  return scopes;
}

const tablesIn = (env: Env): NamedTable[] =>
  scopesOf(env).flatMap((scope) => scope.source?.tables ?? []);

const columnsInReach = (env: Env): Named[] =>
  scopesOf(env).flatMap((scope) => scope.source?.columns ?? []);

/** `items` are those of a select list that the name may also mean. */
export function exactInReach(name: Name, env: Env, items: readonly Named[] = []): Name {
  return exactIfAmong(name, items, columnsInReach(env));
}

export function namesOf(items: readonly { name: string }[]): string[] {
  return items.map((item) => item.name);
}

/** `schema` is the name before it, which tells `a.t` from `b.t`. */
export function tableNamed(name: Name, env: Env, schema?: Name): NamedTable | undefined {
  const matches = findByName(tablesIn(env), name).filter(
    (each) => !schema || !each.schema || each.schema === schema.text.toLowerCase(),
  );
  const table = matches.at(0);
  if (!table?.schema) return table;
  const beside = scopesOf(env).find(({ source }) => source?.tables.includes(table))?.source?.tables;
  if (!matches.some((other) => other !== table && beside?.includes(other))) return table;
  const message = `The table name "${name.text}" is ambiguous. Put its schema before it.`;
  throw bindError(message, name.span);
}

export function findTable(name: Name, env: Env, schema?: Name): NamedTable {
  const table = tableNamed(name, env, schema);
  if (table) return table;
  const renamed = tablesIn(env).find(({ formerName }) => formerName === name.text);
  const hint = renamed
    ? ` Its alias hides that name, so write "${renamed.name}".`
    : didYouMean(name.text, namesOf(tablesIn(env)));
  throw bindError(`No table called "${name.text}" is in reach here.${hint}`, name.span);
}

function only(matches: readonly Named[], name: Name, span: Span): Expr {
  const single =
    matches.length === 1 ? matches : matches.filter(({ expr }) => expr.type !== FIELDS);
  if (single.length === 1) return { ...single[0].expr, span };
  const message = `The column "${name.text}" is ambiguous: ${matches.length} columns have that name.`;
  throw bindError(`${message} Put its table before it, or rename one.`, span);
}

function aliasPosition(name: Name, { scope }: Env): number {
  const folded = name.text.toLowerCase();
  const aliases =
    scope?.aliases?.map(({ alias, expression }) => {
      const isNamed = scope.aliasesFirst && expression.kind === 'name';
      return (alias ?? (isNamed ? expression.parts.at(-1) : undefined))?.text;
    }) ?? [];
  const exact = name.ignoresCase ? -1 : aliases.indexOf(name.text);
  if (exact >= 0 || name.isExact) return exact;
  return aliases.findIndex((alias) => alias?.toLowerCase() === folded);
}

function bindAlias(name: Name, env: Env): Expr | undefined {
  const { scope } = env;
  const position = aliasPosition(name, env);
  if (!scope?.aliases || position < 0) return undefined;
  if (scope.clause !== 'QUALIFY' && scope.aliases[position].alias) {
    env.binder.note(name.span, 'name-as-alias', name.text);
  }
  // An item sees only the aliases before it, so none can be defined by itself.
  const aliases = scope.aliases.slice(0, position);
  return bindAliased(scope.aliases[position].expression, {
    ...env,
    scope: { ...scope, aliases, aliasesFirst: false, preferredAliases: [] },
  });
}

/** The table whose whole row a bare name means, since no column or alias has that name. */
export function tableOfRow(name: Name, env: Env): NamedTable | undefined {
  const isTaken = aliasPosition(name, env) >= 0 || findByName(columnsInReach(env), name).length > 0;
  return isTaken ? undefined : tableNamed(name, env);
}

/** QUALIFY sees the select list, which can settle a name that several inputs have. */
function bindSelectedInQualify(name: Name, env: Env): Expr | undefined {
  if (env.scope?.clause !== 'QUALIFY') return undefined;
  return bindAlias(name, { ...env, scope: { ...env.scope, aliasesFirst: true } });
}

function bindColumnOrAlias(written: Name, env: Env): Expr | undefined {
  const name = exactInReach(written, env);
  const { aliases, aliasesFirst, preferredAliases } = env.scope ?? {};
  const aliased = aliases?.[aliasPosition(name, env)];
  if (aliased && (aliasesFirst || preferredAliases?.includes(aliased))) return bindAlias(name, env);
  for (const each of scopesOf(env)) {
    const { source } = each;
    const matches = findByName(source?.columns ?? [], name);
    // The alias of UNNEST hides a column of its name, as in `UNNEST(t.events) AS events`.
    const item = matches.length > 1 && findByName(source?.tables ?? [], name).at(0)?.value;
    if (item) return { ...item, span: name.span };
    const selected = matches.length > 1 && bindSelectedInQualify(name, env);
    if (selected) return selected;
    const left = matches.length === 2 && columnOfLeftSide(name, each, env);
    if (left) return { ...left.expr, span: name.span };
    if (matches.length > 0) return only(matches, name, name.span);
  }
  const scopes = scopesOf(env).slice(0, env.dialect.aliasesReachSubqueries ? Infinity : 1);
  const scope = scopes.find((each) => aliasPosition(name, { ...env, scope: each }) >= 0);
  return scope && bindAlias(name, { ...env, scope });
}

function bindUnlisted(name: Name, env: Env): Expr | undefined {
  for (const { source } of scopesOf(env)) {
    const field = unlistedColumn(source?.columns ?? [], name, name.span);
    if (field) return field;
  }
  return undefined;
}

function bindUnqualified(name: Name, env: Env, mayBeText: boolean): Expr {
  const { span } = name;
  const found = bindColumnOrAlias(name, env);
  if (found) return found;
  const known = namesOf(columnsInReach(env));
  const quotes = env.dialect.grammar?.doubleQuotes;
  if (
    name.doubleQuoted &&
    (quotes ? quotes !== 'name' : mayBeText && !nearName(name.text, known))
  ) {
    env.binder.note(span, 'name-as-text', name.text);
    return literal(name.text, env.dialect.types.string, span);
  }
  const table = tableNamed(name, env);
  if (table?.value) return { ...table.value, span };
  if (table) {
    return rowOf(
      table.columns.map((column) => ({ ...column, expr: { ...column.expr, span } })),
      span,
    );
  }
  const unlisted = bindUnlisted(name, env);
  if (unlisted) return unlisted;
  const message = `There is no column "${name.text}".${didYouMean(name.text, known)}`;
  throw new SqlError('bind', message, span, 'unknown-column');
}

/** A CTE hands its tables' columns on, and the query then knows them by the CTE's name. */
function qualified(expr: Expr, { text }: Name, name: Name): Expr {
  const isHandedOn =
    expr.kind === 'column' && expr.column.name === name.text && expr.column.table !== text;
  return isHandedOn ? { ...expr, qualifier: text } : expr;
}

/** A column, with any schema and table before it, and any fields after it. */
export function bindPath(parts: readonly Name[], span: Span, env: Env): Expr | undefined {
  const reach = (value: Expr | undefined, path: readonly Name[]): Expr | undefined =>
    value && (path.length === 0 || mayHaveFields(value.type))
      ? fieldAt(value, path, span)
      : undefined;
  for (let i = parts.length - 2; i >= 0; i--) {
    const [qualifier, name, ...path] = parts.slice(i);
    const matches = findByName(tableNamed(qualifier, env, parts[i - 1])?.columns ?? [], name);
    const found = matches.length > 0 && reach(only(matches, name, span), path);
    if (found) return qualified(found, qualifier, name);
  }
  const [first, ...rest] = parts;
  const table = tableNamed(first, env);
  if (!table || rest.length === 0) {
    return reach(bindColumnOrAlias(first, env) ?? bindUnlisted(first, env), rest);
  }
  return (
    reach(unlistedColumn(table.columns, rest[0], span), rest.slice(1)) ??
    reach(table.value ?? findByName(columnsInReach(env), first).at(0)?.expr, rest)
  );
}

/** `mayBeText` lets a double-quoted word that is near no column's name be a string. */
export function bindName(parts: readonly Name[], span: Span, env: Env, mayBeText: boolean): Expr {
  if (parts.length === 1) return bindUnqualified(parts[0], env, mayBeText);
  const found = bindPath(parts, span, env);
  if (found) return found;
  const [qualifier, name] = tableNamed(parts[0], env) ? parts : parts.slice(-2);
  const table = findTable(qualifier, env, parts[parts.indexOf(qualifier) - 1]);
  if (findByName(table.columns, name).length > 0) {
    throw bindError(`The column "${name.text}" is not a struct, so it has no fields.`, span);
  }
  const hint = didYouMean(name.text, namesOf(table.columns));
  throw bindError(`"${table.name}" has no column "${name.text}".${hint}`, span);
}
