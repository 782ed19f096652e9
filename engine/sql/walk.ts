/** Walks over a syntax tree. */
import type {
  Change,
  Expression,
  FromItem,
  Name,
  Query,
  QueryBody,
  Select,
  SetOperation,
} from './syntax.ts';

export type SyntaxNode = Expression | FromItem | QueryBody;
export type SyntaxOf<Kind extends SyntaxNode['kind']> = SyntaxNode & { kind: Kind };

/** They have a kind, but are only parts of a clause. */
const CLAUSE_PARTS: readonly unknown[] = [
  'set',
  'rollup',
  'cube',
  'groupingSets',
  'ignore',
  'replace',
  'update',
];

/** The outermost nodes within any part of a tree, such as a clause. */
export function nearestSyntax(value: unknown, found: SyntaxNode[] = []): SyntaxNode[] {
  if (typeof value !== 'object' || value === null) return found;
  const isNode = 'kind' in value && 'span' in value && !CLAUSE_PARTS.includes(value.kind);
  if (isNode) found.push(value as SyntaxNode);
  else for (const part of Object.values(value)) nearestSyntax(part, found);
  return found;
}

export function syntaxChildren(node: SyntaxNode): SyntaxNode[] {
  return nearestSyntax(Object.values(node));
}

/** The node and all that it holds, subqueries included, outermost first. */
export function syntaxParts(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  for (const child of syntaxChildren(node)) syntaxParts(child, found);
  return found;
}

/** The tables, subqueries and functions that a FROM clause joins. */
export function joinedItems(item: FromItem | undefined): FromItem[] {
  if (item?.kind === 'join') return [item.left, item.right].flatMap(joinedItems);
  return item ? [item] : [];
}

/** Each step of a run of UNIONs, from the first: what comes before it meets its `right`. */
export function linksOf(chain: SetOperation): SetOperation[] {
  const earlier = (chain.middle ?? []).map((right) => {
    const span = { start: chain.span.start, end: right.span.end };
    return { ...chain, middle: undefined, right, span };
  });
  return [...earlier, chain];
}

/** All that comes before the last operand. */
export function leadOf(chain: SetOperation): QueryBody {
  const lead = linksOf(chain).at(-2);
  return lead ? { ...lead, middle: chain.middle?.slice(0, -1) } : chain.left;
}

/** The name by which the rest of the query knows a FROM item. */
export function visibleName(item: FromItem): Name | undefined {
  return item.alias?.name ?? (item.kind === 'table' ? item.parts.at(-1) : undefined);
}

/** The parts of a row value. Anything else is a row of one. */
export function rowItems(expression: Expression): readonly Expression[] {
  return expression.kind === 'row' ? expression.items : [expression];
}

/** What the query itself changes, its CTEs aside. */
export function changeOf({ body }: Query): Change | undefined {
  return body.kind === 'select' ? body.change : undefined;
}

/** The INSERTs, UPDATEs and DELETEs of a statement: those in its WITH, and then its own. */
export function changesIn(query: Query): (Select & { change: Change })[] {
  return [...(query.with?.tables ?? []).map((table) => table.query), query].flatMap(({ body }) =>
    body.kind === 'select' && body.change ? [{ ...body, change: body.change }] : [],
  );
}
