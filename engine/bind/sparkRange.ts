/** The column of `range()` is `range` in DuckDB and `id` in Spark. The query shows which is meant. */
import { mapSyntax } from '../sql/rewrite.ts';
import type { Name, Query } from '../sql/syntax.ts';
import {
  joinedItems,
  nearestSyntax,
  syntaxParts,
  type SyntaxNode,
  type SyntaxOf,
} from '../sql/walk.ts';
import type { Binder } from './context.ts';

function isBareRange(part: SyntaxNode): part is SyntaxOf<'function'> {
  return part.kind === 'function' && part.call.name.text === 'range' && !part.alias?.columns.length;
}

function columnNamesIn(part: SyntaxNode): readonly Name[] {
  if (part.kind === 'join') return part.using ?? [];
  return part.kind === 'name' ? part.parts.slice(-1) : [];
}

/** Such an `id` could also be read as an outer query's column, with no error and other rows. */
function readsIdFromRange(part: SyntaxNode): boolean {
  if (part.kind !== 'select' || !joinedItems(part.from).some(isBareRange)) return false;
  return nearestSyntax([part.items, part.where])
    .flatMap((each) => syntaxParts(each))
    .some((each) => each.kind === 'name' && each.parts[0].text === 'id');
}

function withIdColumn(item: SyntaxOf<'function'>): SyntaxOf<'function'> {
  const { name } = item.call;
  return { ...item, alias: { name: item.alias?.name ?? name, columns: [{ ...name, text: 'id' }] } };
}

/** The query in Spark's reading, if that makes more sense of it. */
export function withRangesNamed(query: Query, binder: Binder): Query {
  const parts = syntaxParts(query);
  const range = parts.find(isBareRange);
  const names = new Set(parts.flatMap(columnNamesIn).map(({ text }) => text));
  if (!range || !names.has('id') || names.has('range')) return query;
  const spark = mapSyntax(query, (part) => {
    const node = part as SyntaxNode;
    return isBareRange(node) ? withIdColumn(node) : part;
  }) as Query;
  const [asWritten, asSpark] = [query, spark].map((each) => binder.reach(each));
  if (asSpark < asWritten || (asSpark === asWritten && !parts.some(readsIdFromRange))) return query;
  binder.note(range.span, 'range-as-id');
  return spark;
}
