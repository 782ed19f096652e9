/** The tables, types and functions that we write for another engine have no schema. */
import { unlessFailing, type Span } from '../../base/error.ts';
import { lastPart, spanOfName } from '../../catalog/catalog.ts';
import type { Schema } from '../../catalog/schema.ts';
import type { Name, Query, QuerySource } from '../../sql/syntax.ts';
import { syntaxParts, type SyntaxNode } from '../../sql/walk.ts';
import type { Dialect, Edit } from './dialect.ts';
import { nameIn } from './quoting.ts';

const about = 'no schema names';

const QUALIFIER = /^(?:\w+|"[^"]+")\./;

function commonTablesOf(parts: readonly SyntaxNode[]): Set<string> {
  return new Set(
    parts.flatMap((part) =>
      part.kind === 'query' ? (part.with?.tables ?? []).map(({ name }) => name.text) : [],
    ),
  );
}

/** `shop.` in `shop.orders` and `shop.orders.id`. */
function schemaPrefixes(query: Query): Span[] {
  const parts = syntaxParts(query);
  const commonTables = commonTablesOf(parts);
  const prefix = (names: readonly Name[], kept: number): Span[] => {
    const table = names.at(-kept);
    // Without its schema, the name would mean the common table.
    if (!table || names.length === kept || commonTables.has(table.text)) return [];
    return [{ start: names[0].span.start, end: table.span.start }];
  };
  return parts.flatMap((part) => {
    if (part.kind === 'table') return prefix(part.parts, 1);
    if (part.kind === 'star') return prefix(part.qualifier, 1);
    return part.kind === 'name' ? prefix(part.parts, 2) : [];
  });
}

/** A path in backticks and dbt's `source` are one token, so it is replaced as a whole. */
function wholePaths(query: Query, dialect: Dialect): Edit[] {
  return syntaxParts(query).flatMap((part) => {
    if (part.kind !== 'table') return [];
    const [schema, table] = part.parts.slice(-2);
    if (part.parts.length < 2 || schema.span.start !== table.span.start) return [];
    return [{ ...spanOfName(part.parts), text: nameIn(table.text, dialect), about }];
  });
}

function qualifierOf(part: SyntaxNode): readonly Name[] {
  if (part.kind === 'star') return part.qualifier;
  return part.kind === 'name' ? part.parts.slice(0, -1) : [];
}

/** Where two schemas share a table's name, each is written under a name like "audit.users". */
function namesakes(query: Query, schema: Schema, dialect: Dialect): Edit[] {
  const parts = syntaxParts(query);
  const commonTables = commonTablesOf(parts);
  const renamed = (names: readonly Name[], alias = ''): Edit[] => {
    const relation = unlessFailing(() => schema.resolve(names));
    if (!relation?.path) return [];
    return [{ ...spanOfName(names), text: nameIn(relation.name, dialect) + alias, about }];
  };
  const qualifiers = parts.map(qualifierOf).filter((names) => names.length > 1);
  const tables = parts.flatMap((part) => {
    if (part.kind !== 'table') return [];
    const own = lastPart(part.parts);
    if (part.parts.length === 1 && commonTables.has(own)) return [];
    // Where columns say `a.t.x`, the table goes by its new name there too.
    const isNamed = part.alias || qualifiers.some((names) => lastPart(names) === own);
    return renamed(part.parts, isNamed ? '' : ` AS ${nameIn(own, dialect)}`);
  });
  return [...tables, ...qualifiers.flatMap((names) => renamed(names))];
}

/** The name of one of the user's own functions or types. A call's name includes its schema. */
function ownName(part: SyntaxNode, schema: Schema): Span | undefined {
  if (part.kind === 'call') {
    return schema.findRoutine?.(part.name.text.replace(QUALIFIER, '')) && part.name.span;
  }
  return part.kind === 'cast' && schema.findType?.(part.type) ? part.type.span : undefined;
}

function ownPrefixes(query: Query, source: QuerySource, schema: Schema): Span[] {
  return syntaxParts(query).flatMap((part) => {
    const start = ownName(part, schema)?.start;
    if (start === undefined) return [];
    const prefix = QUALIFIER.exec(source.text.slice(start - source.start));
    return prefix ? [{ start, end: start + prefix[0].length }] : [];
  });
}

export function withoutSchemas(
  query: Query,
  source: QuerySource,
  schema: Schema | undefined,
  dialect: Dialect,
): Edit[] {
  const prefixes = [
    ...schemaPrefixes(query),
    ...(schema ? ownPrefixes(query, source, schema) : []),
  ];
  return [
    ...(schema ? namesakes(query, schema, dialect) : []),
    ...wholePaths(query, dialect),
    ...prefixes.map((span) => ({ ...span, text: '', about })),
  ];
}
