/** What the rules that copy a LIMIT beneath its input have in common. */
import { hasAtMostOneRow } from '../../../facts/keys.ts';
import { literal } from '../../../plan/build.ts';
import { definitionsOf, substitute, type Substitution } from '../../../plan/columns.ts';
import type { Expr } from '../../../plan/expression.ts';
import type { Ids } from '../../../plan/ids.ts';
import type { Limit, PlanNode, SortKey } from '../../../plan/node.ts';
import { isVolatile } from '../../../plan/opaqueParts.ts';
import { code, say, type Phrase } from '../../../plan/phrase.ts';
import { titleOf } from '../../../plan/printNode.ts';
import { subqueriesIn } from '../../../plan/traverse.ts';
import { BIGINT } from '../../../types/index.ts';
import type { Guard } from '../../rule.ts';
import { canInline } from '../shapes.ts';

/** A LIMIT of constants, and the first node under its sort and its projections. */
export interface FirstRows<Below extends PlanNode = PlanNode> {
  readonly limit: Limit;
  readonly below: Below;
  /** In the columns of `below`. */
  readonly order: readonly SortKey[];
  /** Of the copy. */
  readonly count: number;
  readonly offset: number;
}

function constantIn(expr: Expr | undefined): number {
  return expr?.kind === 'literal' && typeof expr.value === 'number' ? expr.value : NaN;
}

export function orderIn(order: readonly SortKey[], substitution: Substitution): SortKey[] {
  return order.map((key) => ({ ...key, expr: substitute(key.expr, substitution) }));
}

function sourceOf(
  node: PlanNode,
  order: readonly SortKey[],
): Pick<FirstRows, 'below' | 'order'> | undefined {
  if (node.kind === 'sort' && order.length === 0) return sourceOf(node.input, node.keys);
  const exprs = order.map(({ expr }) => expr);
  if (exprs.some((expr) => isVolatile(expr) || subqueriesIn(expr).length > 0)) return undefined;
  if (node.kind !== 'project') return { below: node, order };
  const definitions = definitionsOf(node.outputs);
  return canInline(exprs, definitions)
    ? sourceOf(node.input, orderIn(order, definitions))
    : undefined;
}

export function firstRowsAt(limit: PlanNode): FirstRows | undefined {
  if (limit.kind !== 'limit' || limit.ties) return undefined;
  const count = constantIn(limit.count);
  const offset = limit.offset ? constantIn(limit.offset) : 0;
  if (!(count > 0 && offset >= 0 && Number.isSafeInteger(count + offset))) return undefined;
  const source = sourceOf(limit.input, []);
  return source && { ...source, limit, count, offset };
}

/** Whether a copy of the LIMIT could cut any of the node's rows. */
export function hasRowsToCut(node: PlanNode, rows: FirstRows): boolean {
  if (node.kind === 'project' || node.kind === 'sort') return hasRowsToCut(node.input, rows);
  const isCut =
    node.kind === 'limit' && !node.ties && constantIn(node.count) <= rows.count + rows.offset;
  return !isCut && !hasAtMostOneRow(node);
}

/** Those with an OFFSET, for a copy that keeps the rows to be skipped and skips none itself. */
export function withOffsetAdded<Match extends FirstRows>(matches: readonly Match[]): Match[] {
  return matches
    .filter(({ offset }) => offset > 0)
    .map((match) => ({ ...match, count: match.count + match.offset, offset: 0 }));
}

export function limited(
  input: PlanNode,
  keys: readonly SortKey[],
  { limit: { span }, count, offset }: FirstRows,
  ids: Ids,
): Limit {
  return {
    kind: 'limit',
    id: ids.node(),
    span,
    input: keys.length > 0 ? { kind: 'sort', id: ids.node(), span, input, keys } : input,
    count: literal(count, BIGINT),
    offset: offset > 0 ? literal(offset, BIGINT) : undefined,
  };
}

export const noOffset: Guard<FirstRows> = {
  id: 'no-offset',
  requires: 'there is no OFFSET, which the copy would apply a second time',
  protects: 'rows',
  violation: ({ offset }) => (offset > 0 ? say`its OFFSET would skip rows twice` : undefined),
};

function clauseText(count: number, offset: number): Phrase {
  return code(offset > 0 ? `LIMIT ${count} OFFSET ${offset}` : `LIMIT ${count}`);
}

export function copyText({ count, offset }: FirstRows): Phrase {
  return clauseText(count, offset);
}

export function notCopied({ limit, below }: FirstRows): Phrase {
  const written = clauseText(constantIn(limit.count), constantIn(limit.offset));
  return say`${written} was not copied below the ${titleOf(below)}`;
}
