/** One pass over a query's clauses, which finds its tables and what each name can see. */
import type { Span } from '../../base/error.ts';
import { isComputedLate } from '../../bind/aliases.ts';
import { NO_DIALECT } from '../../dialects/postgres.ts';
import type {
  Expression,
  Name,
  OrderItem,
  Query,
  QueryBody,
  Select,
  SetOperation,
  Star,
} from '../../sql/syntax.ts';
import {
  leadOf,
  linksOf,
  nearestSyntax,
  syntaxChildren,
  type SyntaxNode,
  type SyntaxOf,
} from '../../sql/walk.ts';
import { readCondition, readValue, type Reader } from './evidence.ts';
import { NO_TABLES, readFrom, within } from './from.ts';
import { Domain } from './model.ts';
import {
  BOLDNESS,
  findColumn,
  findIn,
  shareOut,
  sourceNamed,
  surely,
  type Alias,
  type Boldness,
  type Scope,
} from './scope.ts';
import {
  folded,
  known,
  listed,
  renamed,
  widen,
  without,
  type Slot,
  type DraftRelation,
} from './source.ts';
import type { Tables } from './tables.ts';

function implicitName(expression: Expression): string | undefined {
  if (expression.kind === 'cast') return implicitName(expression.operand);
  if (expression.kind === 'opaque') return expression.field;
  return expression.kind === 'name' ? expression.parts.at(-1)?.text : undefined;
}

function withEarlyAliases(scope: Scope): Scope {
  return { ...scope, aliases: scope.aliases?.filter((alias) => !alias.isComputedLate) };
}

export class Reading {
  /** Where each domain is named, to trace a type error back to it. */
  readonly mentions: { readonly span: Span; readonly domain: Domain }[] = [];
  readonly boldness: Boldness;
  /** The query is BigQuery's, where an array's items are mostly structs. */
  readonly hasStructs: boolean;
  private readonly tables: Tables;

  /** Adds to `tables` the missing ones that it meets. */
  constructor(tables: Tables, boldness: Boldness, hasStructs: boolean) {
    this.tables = tables;
    this.boldness = boldness;
    this.hasStructs = hasStructs;
  }

  query(body: QueryBody, scope: Scope, orderBy: readonly OrderItem[] = []): readonly Slot[] {
    switch (body.kind) {
      case 'select':
        return this.select(body, orderBy, scope);
      case 'values': {
        const rows = body.rows.map((row) => row.map((cell) => readValue(cell, this.reader(scope))));
        const merged = rows[0].map((first, i) =>
          rows.reduce((all, row) => all.merge(row[i] ?? all), first),
        );
        return merged.map((domain, i) => known(`column${i + 1}`, domain));
      }
      case 'setOperation':
        return linksOf(body).reduce(
          (left, link) => this.setOperation(left, link, scope),
          this.query(body.left, scope, orderBy),
        );
      case 'query':
        return this.query(body.body, this.withCommonTables(body, scope), [
          ...body.orderBy,
          ...orderBy,
        ]);
    }
  }

  /** `sides` are the tables that an equality would join. */
  reader(
    scope: Scope,
    sides: readonly (readonly DraftRelation[])[] = scope.sources.map((source) => [source]),
  ): Reader {
    return {
      subquery: (query) => listed(this.query(query, scope)).map(({ domain }) => domain),
      star: (star) => void this.star(star, scope),
      withinAggregate: () => this.reader(withEarlyAliases(scope), sides),
      equate: (...names) => {
        const isAlias = (parts: readonly Name[]): boolean | undefined =>
          parts.length === 1 && scope.aliases?.some(({ name }) => name === folded(parts[0]));
        if (this.boldness === BOLDNESS.compared && !names.some(isAlias)) shareOut(names, sides);
      },
      column: (parts, span) => {
        const domain = findColumn(parts, scope, this.boldness) ?? new Domain();
        this.mentions.push({ span, domain });
        return domain;
      },
    };
  }

  table({ parts, stored }: SyntaxOf<'table'>, scope: Scope): readonly Slot[] {
    const common = parts.length === 1 && !stored && scope.commonTables.get(folded(parts[0]));
    return common || this.tables.slotsOf(parts);
  }

  private withCommonTables({ with: clause }: Query, outer: Scope): Scope {
    const commonTables = new Map(outer.commonTables);
    const scope = { ...outer, commonTables };
    for (const { name, columns, query } of clause?.tables ?? []) {
      // SQL Server has no RECURSIVE, so any CTE may refer to the anchor of its own UNION.
      if (query.body.kind === 'setOperation' && !query.with && namesTable(query.body.right, name)) {
        commonTables.set(folded(name), renamed(this.query(leadOf(query.body), scope), columns));
      }
      commonTables.set(folded(name), renamed(this.query(query, scope), columns));
    }
    return scope;
  }

  private setOperation(left: readonly Slot[], body: SetOperation, scope: Scope): readonly Slot[] {
    const right = this.query(body.right, scope);
    if (this.boldness === BOLDNESS.unions) {
      widen(right, left);
      widen(left, right);
    }
    const [columns, others] = [listed(left), listed(right)];
    columns.forEach(({ name, domain }, i) => {
      const other = body.byName ? others.find((each) => each.name === name) : others.at(i);
      const shared = domain.merge(other?.domain ?? domain);
      shared.isKey ||= body.operator !== 'union';
    });
    if (!body.byName) return left;
    return [...left, ...others.filter(({ name }) => !columns.some((each) => each.name === name))];
  }

  private star(
    { qualifier, value, except, replace = [], rename = [], span }: Star,
    scope: Scope,
  ): readonly Slot[] {
    const reader = this.reader(scope);
    const last = qualifier.at(-1);
    let slots = last ? sourceNamed(last, scope)?.slots : scope.slots;
    if (value || !slots) {
      (value ? readValue(value, reader) : reader.column(qualifier, span)).markNested();
      slots = [{ kind: 'fields' }];
    }
    const find = (name: Name): Domain => findIn(slots, name, surely(this.boldness)) ?? new Domain();
    for (const name of except) find(name);
    for (const { name, expression } of replace) {
      find(name);
      readValue(expression, reader);
    }
    const others = rename.map(({ from, to }) => known(to.text, find(from)));
    return [...without(slots, [...except, ...rename.map(({ from }) => from)]), ...others];
  }

  private select(select: Select, orderBy: readonly OrderItem[], parent: Scope): Slot[] {
    const joined = select.from
      ? readFrom(select.from, parent, within(parent, NO_TABLES), this)
      : NO_TABLES;
    const aliases: Alias[] = [];
    const scope = { ...within(parent, joined), aliases };
    // BigQuery's select list and WHERE see no alias.
    const early = select.aliasesFirst ? within(parent, joined) : scope;
    const slots = select.items.flatMap(({ expression, alias }) => {
      if (expression.kind === 'star') return this.star(expression, scope);
      const domain = readValue(expression, this.reader(early));
      if (alias) {
        aliases.push({
          name: folded(alias),
          domain,
          isComputedLate: isComputedLate(expression, NO_DIALECT),
        });
      }
      return known(alias?.text ?? implicitName(expression) ?? '', domain);
    });
    if (select.where) readCondition(select.where, this.reader(withEarlyAliases(early)));
    for (const condition of [select.having, select.qualify]) {
      if (condition) readCondition(condition, this.reader(scope));
    }
    // These clauses can also point to an item by the name that it has without an alias.
    const unaliased = slots.flatMap((slot) =>
      slot.kind === 'known' ? { ...slot, isComputedLate: false } : [],
    );
    const last = this.reader({
      ...scope,
      aliases: [
        ...aliases,
        ...unaliased.filter(({ name }) => !aliases.some((alias) => alias.name === name)),
      ],
    });
    const rest = [select.groupBy, select.distinctOn, select.windows, orderBy];
    for (const expression of nearestSyntax(rest)) readValue(expression as Expression, last);
    return slots;
  }
}

function namesTable(node: SyntaxNode, name: Name): boolean {
  if (node.kind !== 'table') return syntaxChildren(node).some((child) => namesTable(child, name));
  return node.parts.length === 1 && !node.stored && folded(node.parts[0]) === folded(name);
}
