/** One pass over a query's clauses, which finds its tables and what each name can see. */
import { unlessFailing, type Span } from '../../base/error.ts';
import { bindQuery } from '../../bind/query.ts';
import type { Schema, TableSchema, ViewSchema } from '../../catalog/schema.ts';
import type {
  Expression,
  FromItem,
  JoinSyntax,
  Name,
  OrderItem,
  QueryBody,
  Select,
} from '../../sql/syntax.ts';
import { nearestSyntax, visibleName } from '../../sql/walk.ts';
import type { SqlType } from '../../types/type.ts';
import { match, readCondition, readValue, type Reader } from './evidence.ts';
import { columnOf, Domain, type DraftTable } from './model.ts';
import {
  domainsOf,
  findColumn,
  findIn,
  folded,
  type Boldness,
  type Scope,
  type Source,
} from './scope.ts';

export function findStored(
  parts: readonly Name[],
  schema: Schema,
): TableSchema | ViewSchema | undefined {
  return unlessFailing(() => schema.resolve(parts));
}

function renamed(source: Source, names: readonly Name[]): Source {
  const [table] = source.open;
  if (table && table.columns.size === 0) for (const { text } of names) columnOf(table, text);
  if (names.length === 0) return source;
  const domains = domainsOf(source);
  const columns = names.map((name, i) => [folded(name), domains[i] ?? new Domain()] as const);
  return { ...source, columns: [...columns, ...source.columns.slice(names.length)] };
}

/** `SELECT * FROM a UNION SELECT * FROM b` needs the same columns in the same order. */
function align(left: DraftTable, right: DraftTable): void {
  if (left === right) return;
  for (const { name } of right.columns.values()) columnOf(left, name);
  for (const [key, { name }] of left.columns) {
    const column = columnOf(right, name);
    right.columns.delete(key);
    right.columns.set(key, column);
  }
}

export class Reading {
  /** Where each domain is named, to trace a type error back to it. */
  readonly mentions: { readonly span: Span; readonly domain: Domain }[] = [];
  private readonly tables: Map<string, DraftTable>;
  private readonly schema: Schema;
  private readonly boldness: Boldness;

  /** Adds to `tables` the missing ones that it meets. */
  constructor(tables: Map<string, DraftTable>, schema: Schema, boldness: Boldness) {
    this.tables = tables;
    this.schema = schema;
    this.boldness = boldness;
  }

  query(body: QueryBody, scope: Scope, orderBy: readonly OrderItem[] = []): Source {
    switch (body.kind) {
      case 'select':
        return this.select(body, orderBy, scope);
      case 'values': {
        const rows = body.rows.map((row) => row.map((cell) => readValue(cell, this.reader(scope))));
        return { columns: rows[0].map((domain, i) => [`column${i + 1}`, domain]), open: [] };
      }
      case 'setOperation': {
        const left = this.query(body.left, scope, orderBy);
        const right = this.query(body.right, scope);
        if (left.open.length === 1 && right.open.length === 1) align(left.open[0], right.open[0]);
        const others = domainsOf(right);
        domainsOf(left).forEach((domain, i) => {
          const shared = domain.merge(others[i] ?? domain);
          shared.isKey ||= body.operator !== 'union';
        });
        return left;
      }
      case 'query': {
        const commonTables = new Map(scope.commonTables);
        const inner = { ...scope, commonTables };
        for (const { name, columns, query } of body.with?.tables ?? []) {
          // SQL Server has no RECURSIVE, so any CTE may refer to the anchor of its own UNION.
          if (query.body.kind === 'setOperation' && !query.with) {
            const anchor = this.query(query.body.left, inner);
            commonTables.set(folded(name), renamed(anchor, columns));
          }
          commonTables.set(folded(name), renamed(this.query(query, inner), columns));
        }
        return this.query(body.body, inner, [...body.orderBy, ...orderBy]);
      }
    }
  }

  private reader(scope: Scope): Reader {
    return {
      subquery: (query) => domainsOf(this.query(query, scope)),
      column: (parts, span) => {
        const domain = findColumn(parts, scope, this.boldness) ?? new Domain();
        this.mentions.push({ span, domain });
        return domain;
      },
    };
  }

  private select(select: Select, orderBy: readonly OrderItem[], parent: Scope): Source {
    const sources = select.from ? this.from(select.from, [], parent) : [];
    const scope = { parent, sources, commonTables: parent.commonTables };
    const outputs = select.items.flatMap(({ expression, alias }): Source[] => {
      if (expression.kind === 'star') {
        const qualifier = expression.qualifier.at(-1);
        const starred = sources.filter(({ name }) => !qualifier || name === folded(qualifier));
        for (const name of expression.except) findIn(starred, name, this.boldness);
        return starred;
      }
      const name = alias ?? implicitName(expression);
      const domain = readValue(expression, this.reader(scope));
      return [{ columns: [[name ? folded(name) : '', domain]], open: [] }];
    });
    const columns = outputs.flatMap((output) => output.columns);
    if (select.where) readCondition(select.where, this.reader(scope));

    const later = this.reader({ ...scope, aliases: columns });
    for (const condition of [select.having, select.qualify]) {
      if (condition) readCondition(condition, later);
    }
    const rest = {
      groups: select.groupBy,
      on: select.distinctOn,
      windows: select.windows,
      orderBy,
    };
    for (const expression of nearestSyntax(rest)) readValue(expression as Expression, later);
    return { columns, open: outputs.flatMap(({ open }) => open) };
  }

  /** `before` are the items to the left, which a lateral item can read. */
  private from(item: FromItem, before: readonly Source[], scope: Scope): Source[] {
    const lateral = { parent: scope, sources: before, commonTables: scope.commonTables };
    const named = (source: Source): Source[] => {
      const name = visibleName(item);
      return [{ ...renamed(source, item.alias?.columns ?? []), name: name && folded(name) }];
    };
    switch (item.kind) {
      case 'table':
        return named(this.table(item.parts, scope));
      case 'derived':
        return named(this.query(item.query, item.lateral ? lateral : scope));
      case 'function': {
        readValue(item.call, this.reader(lateral));
        const name = folded(item.alias?.name ?? item.call.name);
        return named({ columns: [[name, new Domain()]], open: [] });
      }
      case 'join': {
        const sources = this.join(item, before, scope);
        if (!item.alias) return sources;
        const columns = sources.flatMap((source) => source.columns);
        return named({ columns, open: sources.flatMap(({ open }) => open) });
      }
    }
  }

  private join(join: JoinSyntax, before: readonly Source[], scope: Scope): Source[] {
    const left = this.from(join.left, before, scope);
    const right = this.from(join.right, [...before, ...left], scope);
    const sources = [...left, ...right];
    const natural = join.natural ? [{ text: 'id', doubleQuoted: false, span: join.span }] : [];
    for (const name of join.using ?? natural) {
      const boldness = this.boldness === 'qualified' ? 'only table' : this.boldness;
      const [a, b] = [left, right].map((side) => findIn(side, name, boldness));
      if (a && b) match(a, b);
    }
    const inOn = { parent: scope, sources, commonTables: scope.commonTables };
    if (join.on) readCondition(join.on, this.reader(inOn));
    return sources;
  }

  private table(parts: readonly Name[], scope: Scope): Source {
    const name = parts[parts.length - 1];
    const common = parts.length === 1 && scope.commonTables.get(folded(name));
    if (common) return common;
    const stored = findStored(parts, this.schema);
    if (stored) {
      const columns = this.storedColumns(stored);
      return {
        columns: columns.map((each) => [each.name.toLowerCase(), new Domain(each.type)]),
        open: [],
      };
    }
    if (name.text === 'dual') return { columns: [], open: [] };
    const table = this.tables.get(folded(name)) ?? { name: name.text, columns: new Map() };
    this.tables.set(folded(name), table);
    return { columns: [], open: [table] };
  }

  private storedColumns(stored: TableSchema | ViewSchema): { name: string; type: SqlType }[] {
    if (stored.kind === 'table') {
      return stored.columns.map(({ name, declared }) => ({ name, type: declared.base }));
    }
    const { columns } = bindQuery(stored.query, this.schema, { notes: [] });
    return columns.map(({ name, type }, i) => ({ name: stored.columns.at(i)?.text ?? name, type }));
  }
}

function implicitName(expression: Expression): Name | undefined {
  if (expression.kind === 'cast') return implicitName(expression.operand);
  return expression.kind === 'name' ? expression.parts.at(-1) : undefined;
}
