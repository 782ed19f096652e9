/** The items of a FROM clause. */
import { SqlError, type Span } from '../base/error.ts';
import { didYouMean } from '../base/nearName.ts';
import type { TableSchema, ViewSchema } from '../catalog/schema.ts';
import { isSystemTable } from '../catalog/systemTables.ts';
import { literal, ref } from '../plan/build.ts';
import { pads } from '../plan/joins.ts';
import { callOf } from '../sql/expressions/build.ts';
import { findByName } from '../sql/names.ts';
import type { Expression, FromItem, JoinSyntax, Name } from '../sql/syntax.ts';
import type { SyntaxOf } from '../sql/walk.ts';
import { TEXT } from '../types/index.ts';
import {
  behind,
  bind,
  bindError,
  within,
  type Bound,
  type Env,
  type BoundFrom,
  type CommonTableBinding,
} from './context.ts';
import { mayHaveFields } from './fields.ts';
import { bindFromFunction } from './fromFunctions.ts';
import { joinSources, planTypeOf } from './joins.ts';
import { bindPath, tableNamed } from './names.ts';
import { asTable, checkColumnList, withSettledTypes } from './reshape.ts';

/** `lateral` also sees the FROM items to the left. */
interface Reach {
  readonly plain: Env;
  readonly lateral: Env;
}

function sourceOf(
  { root, columns }: Bound,
  name: string | undefined,
  formerName?: string,
): BoundFrom {
  const named = columns.map((column) => ({ name: column.name, expr: ref(column) }));
  return {
    node: root,
    tables: name === undefined ? [] : [{ name, formerName, columns: named }],
    columns: named,
  };
}

function bindScan(
  table: TableSchema,
  alias: string,
  names: readonly Name[],
  span: Span,
  env: Env,
): Bound {
  const { ids } = env.binder;
  checkColumnList(names, table.columns.length, alias);
  const columns = table.columns.map(({ name, declared }, i) =>
    ids.column(names.at(i)?.text ?? name, declared, alias),
  );
  const positions = columns.map((_, i) => i);
  return {
    root: { kind: 'scan', id: ids.node(), span, table, alias, columns, positions },
    columns,
  };
}

/** A view's text is in the setup, so all its spans become the place where it is used. */
export function withSpans<T>(syntax: T, span: Span): T {
  if (typeof syntax !== 'object' || syntax === null) return syntax;
  if (Array.isArray(syntax)) return syntax.map((item: unknown) => withSpans(item, span)) as T;
  const copy = { ...syntax };
  for (const key in copy) {
    copy[key] = (key === 'span' ? span : withSpans(copy[key], span)) as (typeof copy)[typeof key];
  }
  return copy;
}

function bindView(view: ViewSchema, alias: string, span: Span, { binder, dialect }: Env): Bound {
  const bound = binder.statement(withSpans(view.query, span));
  return asTable(
    withSettledTypes(bound, { binder, dialect }),
    alias,
    withSpans(view.columns, span),
    binder.ids,
  );
}

/** MySQL's and Oracle's table of one row. */
function bindDual(alias: string, span: Span, { binder }: Env): Bound {
  binder.note(span, 'dual');
  const columns = [binder.ids.column('dummy', TEXT, alias)];
  const rows = [[literal('X', TEXT)]];
  return { root: { kind: 'values', id: binder.ids.node(), span, columns, rows }, columns };
}

/** Nothing, where no table has the name and it is `optional`, since it can mean something else. */
function resolve(
  parts: readonly Name[],
  env: Env,
  optional: boolean,
): TableSchema | ViewSchema | undefined {
  try {
    return env.binder.schema.resolve(parts);
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    if (optional) return undefined;
    const { text, span } = parts[parts.length - 1];
    const others = env.commonTables.map(({ name }) => name);
    const hint = didYouMean(text, others);
    throw hint ? bindError(`There is no table "${text}".${hint}`, span) : error;
  }
}

/** A table of just that name comes before a CTE whose name differs in case. */
function commonTablesNamed(name: Name, env: Env): CommonTableBinding[] {
  const found = findByName(env.commonTables, name);
  if (found.every((each) => each.name === name.text)) return found;
  const stored = resolve([name], env, true);
  return (stored?.path?.at(-1) ?? stored?.name) === name.text ? [] : found;
}

function bindTable(item: SyntaxOf<'table'>, env: Env): BoundFrom {
  const { parts, alias, span } = item;
  const { ids } = env.binder;
  const own = parts[parts.length - 1].text;
  const name = alias?.name.text ?? own;
  const names = alias?.columns ?? [];
  const candidates = parts.length === 1 && !item.stored ? commonTablesNamed(parts[0], env) : [];
  const firm = candidates.find((candidate) => !candidate.yields);
  const mayBeDual = own === 'dual';
  const stored = firm ? undefined : resolve(parts, env, candidates.length > 0 || mayBeDual);
  if (!stored && candidates.length === 0) return sourceOf(bindDual(name, span, env), name, own);
  const schema = alias ? undefined : stored?.path?.at(-2);
  const inSchema = (source: BoundFrom): BoundFrom =>
    schema ? { ...source, tables: source.tables.map((table) => ({ ...table, schema })) } : source;
  if (stored?.kind === 'table') {
    if (item.only && stored.hasDescendants) {
      env.binder.refuseRun(`which rows of "${stored.name}" are ONLY its own`, span);
    }
    return inSchema(sourceOf(bindScan(stored, name, names, span, env), name, own));
  }
  const kind = stored ? 'view' : 'cte';
  const bound = env.binder.named({ kind, name: own, alias: name, span }, () => {
    const used = stored
      ? bindView(stored, name, span, env)
      : (firm ?? candidates[0]).bind(name, span, env);
    return names.length > 0 ? asTable(used, name, names, ids) : used;
  });
  return inSchema(sourceOf(bound, name, own));
}

function bindDerived({ query, alias, span }: SyntaxOf<'derived'>, env: Env): BoundFrom {
  const { binder } = env;
  const bindQuery = (): Bound => withSettledTypes(binder.query(query, env), env);
  if (!alias) return sourceOf(bindQuery(), undefined);
  const name = alias.name.text;
  const bound = binder.named({ kind: 'derived', name, alias: name, span }, () =>
    asTable(bindQuery(), name, alias.columns, binder.ids),
  );
  return sourceOf(bound, name);
}

/** BigQuery's `FROM orders o, o.items` is `UNNEST(o.items)`. */
function asUnnest(
  { parts, alias, stored, span }: SyntaxOf<'table'>,
  env: Env,
): FromItem | undefined {
  if (stored || parts.length < 2 || !tableNamed(parts[0], env) || resolve(parts, env, true)) {
    return undefined;
  }
  const array = bindPath(parts, span, env);
  if (!array || (!array.type.element && !mayHaveFields(array.type))) return undefined;
  const call = callOf('unnest', [{ kind: 'name', parts, span }], span);
  const own = { name: parts[parts.length - 1], columns: [] };
  return { kind: 'function', call, ordinality: false, alias: alias ?? own, span };
}

/** We know neither the rows nor the columns of a system table, as with a function that cannot run. */
function asOpaqueTable({ parts, alias, span }: SyntaxOf<'table'>, env: Env): FromItem | undefined {
  if (!isSystemTable(parts) || resolve(parts, env, true)) return undefined;
  if (parts.length === 1 && findByName(env.commonTables, parts[0]).length > 0) return undefined;
  const { text } = parts[parts.length - 1];
  const call = { ...callOf(text, [], span), unrunnable: `The system table ${text}` };
  return { kind: 'function', call, ordinality: false, alias, span };
}

function restricted(source: BoundFrom, restriction: Expression | undefined, env: Env): BoundFrom {
  if (!restriction) return source;
  const condition = bind(restriction, env);
  const id = env.binder.ids.node();
  return {
    ...source,
    node: { kind: 'filter', id, span: restriction.span, input: source.node, condition },
  };
}

function bindJoin(syntax: JoinSyntax, reach: Reach): BoundFrom {
  const side = (padded: boolean, { plain, lateral }: Reach): Reach => {
    const barrier = 'the padded side of an outer join';
    return padded
      ? { plain: behind(plain, barrier), lateral: behind(lateral, barrier) }
      : { plain, lateral };
  };
  const join = { type: planTypeOf(syntax) };
  const left = bindItem(syntax.left, side(pads(join, 'left'), reach));
  const lateral = within(reach.lateral, { source: left, clause: 'FROM' });
  const right = bindItem(syntax.right, side(pads(join, 'right'), { ...reach, lateral }));
  return joinSources(syntax, left, right, reach.plain);
}

function bindItem(item: FromItem, reach: Reach): BoundFrom {
  switch (item.kind) {
    case 'table': {
      const call = asUnnest(item, reach.lateral) ?? asOpaqueTable(item, reach.plain);
      if (call) return bindItem(call, reach);
      return restricted(bindTable(item, reach.plain), item.restriction, reach.plain);
    }
    case 'derived': {
      const isLateral = item.lateral || reach.plain.dialect.alwaysLateral;
      const source = bindDerived(item, isLateral ? reach.lateral : reach.plain);
      return restricted(source, item.restriction, reach.plain);
    }
    case 'function':
      return bindFromFunction(item, reach.lateral);
    case 'join':
      return bindJoin(item, reach);
  }
}

export function bindFrom(item: FromItem, env: Env): BoundFrom {
  return bindItem(item, { plain: env, lateral: env });
}
